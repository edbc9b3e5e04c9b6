"""Each way of choosing a threshold, against trying every one in exact fractions."""

from fractions import Fraction
from math import inf

import numpy as np
import pytest
from scipy import stats

from beyond_accuracy import Scores, choose


@pytest.fixture(params=range(40))
def case(request):
    """Scores with many ties, and (threshold, TP, FP) at every threshold, highest first."""
    rng = np.random.default_rng(request.param)
    truth = np.r_[0, 1, rng.integers(0, 2, rng.integers(1, 14))]
    score = (rng.integers(0, 7, len(truth)) / 10).astype(rng.choice(["f4", "f8"]))
    every = [
        (t, int(truth[score >= t].sum()), int((1 - truth)[score >= t].sum()))
        for t in [inf, *sorted(set(score.tolist()), reverse=True)]
    ]
    return Scores(truth, score), every


def test_by_cost(case):
    s, every = case
    _, positives, negatives = every[-1]
    for false_alarm, miss in ("1", "1"), ("0.1", "0.3"), ("9", "1"), ("0", "1"), ("1", "0"):
        for prevalence in None, 0.25:
            weight = 1 if prevalence is None else Fraction(3 * positives, negatives)
            a, b = Fraction(false_alarm) * weight, Fraction(miss)
            best = min(every, key=lambda row, a=a, b=b: a * row[2] + b * (positives - row[1]))
            costs = {"false_alarm": float(false_alarm), "miss": float(miss)}
            assert choose.by_cost(s, **costs, prevalence=prevalence) == best[0]


@pytest.mark.parametrize("floor", ["0", "0.5", "0.6", "1"])
def test_by_floors(case, floor):
    s, every = case
    enough = [t for t, tp, _ in every if tp >= Fraction(floor) * every[-1][1]]
    assert choose.by_recall(s, float(floor)) == enough[0]

    precise = [row for row in every[1:] if row[1] >= Fraction(floor) * (row[1] + row[2])]
    if precise:
        assert choose.by_precision(s, float(floor)) == max(precise, key=lambda row: row[1])[0]
    else:
        best = max(tp / (tp + fp) for _, tp, fp in every[1:])
        with pytest.raises(ValueError, match=f"The best is {best:.1%}"):
            choose.by_precision(s, float(floor))


def test_by_budget(case):
    s, every = case
    for budget in range(len(s) + 2):
        assert choose.by_budget(s, budget) == [t for t, tp, fp in every if tp + fp <= budget][-1]


def test_a_narrow_integer_as_the_budget():
    assert choose.by_budget(Scores([0, 1] * 200, np.arange(400)), np.uint8(2)) == 398


S = Scores([0, 1], [0.2, 0.8])


@pytest.mark.parametrize(
    "call, message",
    [
        (
            lambda: choose.by_cost(S, false_alarm=-1, miss=1),
            "false alarm must be finite and not neg",
        ),
        (lambda: choose.by_cost(S, false_alarm=1, miss=inf), "miss must be finite"),
        (lambda: choose.by_cost(S, false_alarm=1, miss=np.nan), "miss must be finite"),
        (lambda: choose.by_cost(S, false_alarm=1, miss=1, prevalence=2), "between 0 and 1"),
        (lambda: choose.by_recall(S, 90), "between 0 and 1"),
        (lambda: choose.by_recall(Scores([0], [0.1]), 0.9), "no positive cases"),
        (lambda: choose.by_precision(Scores([0], [0.1]), 0.9), "best precision .* 0%"),
        (lambda: choose.by_budget(S, 0.1), "whole number of cases"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("floor, fewest", [(0.8, 14), (0.9, 29), (0.95, 59)])
def test_a_margin_on_recall_is_the_binomials(floor, fewest):
    for positives in fewest, 100, 189, 5000:
        s = Scores([1] * positives, np.arange(positives))
        allowed = np.flatnonzero(stats.binom.cdf(range(positives), positives, 1 - floor) <= 0.05)
        assert s.at(choose.by_recall(s, floor, margin=True)).fn == allowed[-1]
    with pytest.raises(ValueError, match=f"at least {fewest} positive cases"):
        choose.by_recall(Scores([1] * (fewest - 1), range(fewest - 1)), floor, margin=True)
    with pytest.raises(ValueError, match="No number of cases"):
        choose.by_recall(s, 1, margin=True)
