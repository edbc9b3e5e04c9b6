"""A metric's record is all that its baseline, its interval and its place in a report need."""

import re
from collections import Counter
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn import metrics as sk

from beyond_accuracy import Counts, Scores
from beyond_accuracy.evaluate import report
from beyond_accuracy.metrics import definitions
from beyond_accuracy.resources import shipped

RNG = np.random.default_rng(0)
TRUTH = RNG.random(200) < 0.3
SCORE = (0.25 * TRUTH + 0.75 * RNG.random(200)).round(2)
SCORES = Scores(TRUTH, SCORE)
COUNTS = SCORES.at(0.5)


def result_for(metric, scores):
    return scores.at(0.5) if metric.judges == "decisions" else scores


def test_the_false_alarm_rate():
    c = Counts(231, 32, 27, 54)
    theirs = stats.binomtest(32, 86).proportion_ci(method="wilson")
    assert (c.false_alarm_rate, c.baseline("false_alarm_rate")) == (approx(1 - 0.6279, abs=1e-4), 0)
    assert c.interval("false_alarm_rate") == approx(tuple(theirs))
    assert "no negative cases" in repr(Counts(1, 0, 1, 0).metrics("false_alarm_rate"))


@pytest.mark.parametrize("beta", [0, 0.5, 1, 2, 10])
def test_f_beta(beta):
    value, name = sk.fbeta_score(TRUTH, SCORE >= 0.5, beta=beta), f"f{beta}"
    assert COUNTS.f_beta(beta) == approx(value)
    assert COUNTS.baseline(name) == approx(sk.fbeta_score(TRUTH, TRUTH | True, beta=beta))
    low, high = COUNTS.interval(name)
    assert value - 0.15 < low < value < high < value + 0.15
    assert COUNTS.metrics(name).rows[0][:2] == [f"F{beta}", f"{value:.3f}"]


@pytest.mark.parametrize("metric", definitions.METRICS, ids=lambda metric: metric.name)
def test_a_record_is_true_of_its_metric(metric):
    perfect, worst = (metric.of(result_for(metric, Scores(TRUTH, s))) for s in (TRUTH, ~TRUTH))
    assert (perfect > worst) == metric.higher_is_better
    constants = [0, 1] if metric.judges == "decisions" else [TRUTH.mean()]
    got = [metric.of(result_for(metric, Scores(TRUTH, np.full(200, c)))) for c in constants]
    best = (max if metric.higher_is_better else min)([g for g in got if g == g], default=0)
    assert metric.baseline(result_for(metric, SCORES)) == approx(best)
    docs = shipped("data").parent / "docs"
    for page in ["reference.md", *["report.md"] * metric.in_report]:
        assert f"`{metric.name}`" in (docs / page).read_text("utf-8")


@pytest.mark.parametrize("judges", ["ranking", "calibration"])
def test_a_new_record_reaches_the_text_and_the_json(monkeypatch, judges):
    gap = replace(
        definitions.describe("brier"),
        name="gap",
        title="mean gap",
        judges=judges,
        formula=lambda s: np.abs(s.score - s.truth).mean(),
        baseline_method=definitions.constant_score(lambda p: 2 * p * (1 - p)),
    )
    monkeypatch.setattr(definitions, "METRICS", [*definitions.METRICS, gap])
    r = report([1, 0], [0.9, 0.4])
    assert (r.numbers["gap"], r.numbers["baselines"]["gap"]) == approx((0.25, 0.5))
    assert re.search(rf"mean gap +0.250{' +-' * (judges == 'ranking')} +0.500", r.text())
    assert report([1, 0], predicted=[1, 0]).numbers["gap"] is None


@pytest.mark.parametrize(
    "metric", [m for m in definitions.METRICS if m.in_cells], ids=lambda m: m.name
)
def test_the_formula_that_a_view_shows_is_the_metric(metric):
    cells = {"TP": 231, "FP": 32, "FN": 27, "TN": 54}
    assert eval(metric.in_cells.replace("×", "*"), dict(cells)) == approx(
        metric.of(Counts(*cells.values()))
    )


def test_the_interval_of_a_cost_holds_the_truth():
    rng, held = np.random.default_rng(0), []
    for (positives, negatives), (recall, alarms), (false_alarm, miss, share) in product(
        [(20, 30), (450, 700)],
        [(0.5, 0.002), (0.8, 0.01), (0.92, 0.06), (0.99, 0.3)],
        [(1, 1, 0.4), (5, 1, 0.4), (100, 1, 0.05), (1, 20, 0.01)],
    ):
        everything, nothing = false_alarm * (1 - share), miss * share
        true = (everything * alarms + nothing * (1 - recall)) / min(everything, nothing)
        cost, samples = definitions.relative_cost(false_alarm, miss, share), 500
        drawn = zip(
            rng.binomial(positives, recall, samples).tolist(),
            rng.binomial(negatives, alarms, samples).tolist(),
            strict=True,
        )
        ends = {
            (tp, fp): (times, cost.interval(Counts(tp, fp, positives - tp, negatives - fp)))
            for (tp, fp), times in Counter(drawn).items()
        }
        held += [
            sum(times for times, (low, high) in ends.values() if low <= true <= high) / samples
        ]
    assert np.mean(held) >= 0.93 and min(held) >= 0.90, held
