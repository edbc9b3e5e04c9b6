"""Each control at both of its ends, against numbers that are worked out another way."""

import re

import numpy as np
import pytest
from pytest import approx
from scipy import special, stats
from sklearn import metrics as sk
from watching import Watched

from beyond_accuracy import datasets, explore
from beyond_accuracy.drawing.marks import Line

VALIDATION, TEST = (datasets.fraud(2000, prevalence=0.3, seed=seed) for seed in (1, 2))


def rates(s, threshold):
    """The recall and the false alarm rate."""
    return (s.score[s.truth] >= threshold).mean(), (s.score[~s.truth] >= threshold).mean()


def test_two_curves():
    detectors = datasets.two_detectors()
    shown = Watched(explore.two_curves(detectors))
    for label in "0.00", "0.70", "1.00":
        said = shown.set("threshold", label).sentence.split("And")
        for s, part in zip(detectors.values(), said, strict=True):
            recall, false_alarms = rates(s, float(label))
            precision = f"{s.truth[s.score >= float(label)].mean():.1%}" if recall else "undefined"
            assert (
                f"recall {recall:.1%}, false alarm rate {false_alarms:.1%}, precision {precision}"
                in part
            )


def test_intervals():
    shown = Watched(explore.intervals(0.96))
    for (n,) in shown.ends():
        chance = stats.binom(n, 0.96).pmf(np.arange(n + 1))
        likely = np.flatnonzero(chance > 1e-6)
        wilson = np.array([stats.binomtest(k, n).proportion_ci(method="wilson") for k in likely])
        resampled = np.array([stats.binom(n, k / n).ppf([0.025, 0.975]) / n for k in likely])
        held = [
            chance[likely] @ ((e[:, 0] <= 0.96) & (e[:, 1] >= 0.96)) for e in (wilson, resampled)
        ]
        width, _, *said = map(float, re.findall(r"\d+\.\d", shown.sentence))
        assert said == approx(100 * np.array(held), abs=2)
        assert width == approx(100 * chance[likely] @ np.ptp(wilson, axis=1), rel=0.03)


def test_temperature():
    logits = special.logit(VALIDATION.score)
    shown, truth = Watched(explore.temperature(VALIDATION.truth, logits)), VALIDATION.truth
    for (t,) in shown.ends():
        p = special.expit(logits / t)
        assert f"log loss is {sk.log_loss(truth, p):.3f}" in shown.sentence
        assert f"Brier score is {sk.brier_score_loss(truth, p):.3f}" in shown.sentence
        assert f"ROC AUC is {sk.roc_auc_score(truth, logits):.3f}" in shown.sentence
        counts = np.histogram(p, 10, (0, 1))[0]
        assert shown.numbers(0) == counts[counts < 1000].tolist()


def test_prevalence():
    shown = Watched(explore.prevalence(VALIDATION))
    for share, threshold in shown.ends():
        recall, false_alarms = rates(VALIDATION, threshold)
        cells = np.outer([share, 1 - share], [1, 1]) * [
            [1 - recall, recall],
            [false_alarms, 1 - false_alarms],
        ]
        people = [int(text.rpartition(" ")[2]) for text in shown.texts(0)]
        assert people == approx(1000 * cells.ravel(), abs=0.51) and sum(people) == 1000
        if 0 < recall < 1:
            (fn, tp), (fp, tn) = cells
            expected = [tp / (tp + fp), tn / (tn + fn), tp + tn, recall, 1 - false_alarms]
            assert shown.numbers(1)[:5] == approx(expected, abs=6e-4)


def relative_cost(s, threshold, costs, share):
    recall, false_alarms = rates(s, threshold)
    everything, nothing = costs[0] * (1 - share), costs[1] * share
    return (everything * false_alarms + nothing * (1 - recall)) / min(everything, nothing)


def percentages(sentence):
    return [float(n) / 100 for n in re.findall(r"([\d.]+)%", sentence)]


def test_decide():
    shown = Watched(explore.decide(VALIDATION, TEST))
    for threshold, costs, share, _ in shown.ends():
        recall, false_alarms = rates(VALIDATION, threshold)
        cells = [[1 - false_alarms, false_alarms], [1 - recall, recall]] * np.c_[[1 - share, share]]
        assert shown.numbers(1) == approx(10_000 * cells.ravel(), abs=0.51)
        assert np.reshape(shown.numbers(1), (2, 2)).sum(1) == approx(
            [1e4 * (1 - share), 1e4 * share]
        )
        every = [relative_cost(VALIDATION, t / 100, costs, share) for t in range(101)]
        here = relative_cost(VALIDATION, threshold, costs, share)
        shares = [here, min(every)]
        if here >= 10:  # which is written as a multiple, as it is in the picture
            assert f"costs {shares.pop(0):,.0f}× what" in shown.sentence
        assert percentages(shown.sentence) == approx(shares, abs=0.0051)


def test_the_test_set_has_no_effect_until_the_commit():
    shown, blind = (Watched(explore.decide(VALIDATION, test)) for test in (TEST, VALIDATION))
    for _ in zip(shown.ends(), blind.ends(), strict=True):
        assert shown.html == blind.html
    assert shown.view.figure()._repr_png_() == blind.view.figure()._repr_png_()
    assert shown.player.frames == blind.player.frames

    shown.set("threshold", "0.80").inputs["Commit to this threshold"].value = True
    caught, positives = int((TEST.score[TEST.truth] >= 0.8).sum()), int(TEST.truth.sum())
    low, high = stats.binomtest(caught, positives).proportion_ci(method="wilson")
    assert shown.texts(4)[8:12] == [
        "recall",
        f"{caught / positives:.1%}",
        f"{low:.1%} to {high:.1%}",
        "100.0%",
    ]
    assert f"with {(TEST.score[~TEST.truth] >= 0.8).sum()} FP" in shown.texts(4)[-3]
    assert percentages(shown.sentence)[1] == approx(
        relative_cost(TEST, 0.8, (5, 1), 0.4), abs=0.0051
    )


@pytest.mark.parametrize("costs, share", [((100, 1), 0.05), ((1, 100), 0.5), ((100, 1), 0.001)])
def test_the_whole_cost_curve_is_drawn_in_the_order_of_its_costs(costs, share):
    view = explore.decide(VALIDATION, TEST)
    (curve,) = (
        mark for mark in view.draw(0.5, costs, share, False).marks[3] if isinstance(mark, Line)
    )
    every = [relative_cost(VALIDATION, t / 100, costs, share) for t in range(101)]
    assert stats.spearmanr(curve.y, every).statistic == approx(1, abs=1e-4)
    assert 0 <= min(curve.y) < max(curve.y) == approx(view.panels[3].y.high)
