"""Every metric in a report, worked out once. Each form of the report is written from these."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from beyond_accuracy.evaluate.problem import Answered, ManyClasses, Problem, Ranking, YesOrNo
from beyond_accuracy.metrics.calibration import Reliability
from beyond_accuracy.metrics.confusion import Average
from beyond_accuracy.metrics.counts import Counts
from beyond_accuracy.metrics.definitions import (
    Judged,
    Measurement,
    Metric,
    describe,
    judging,
    total_cost,
)
from beyond_accuracy.metrics.influence import INFLUENCES
from beyond_accuracy.metrics.labels import Label
from beyond_accuracy.metrics.scores import Scores
from beyond_accuracy.metrics.versus import Gap, Versus, VersusAnswers

AVERAGES = ["macro", "weighted", "micro"]
FIRST = ["cost", "recall", "precision", "f1"]  # accuracy comes after these
CROWDED = 0.8  # of the cases, in one bin
Measured = dict[str, Measurement]  # by the metric's name


class OneClass(NamedTuple):
    """A class against the rest."""

    label: Label
    counts: Counts
    decisions: Measured
    ranking: Measured  # empty if it has no scores


class Measurements(NamedTuple):
    """Whatever does not apply is empty."""

    decisions: Measured
    ranking: Measured
    calibration: Measured
    confidence: Measured  # with many classes, the calibration of just the answer's probability
    classes: list[OneClass]
    bins: Reliability | None
    even_bins: Reliability | None  # with equal counts, if nearly all scores share one of `bins`
    gaps: list[Gap]  # to a second model


def reported(*what: Judged) -> list[Metric]:
    return [metric for metric in judging(*what) if metric.in_report]


def measure(problem: Problem) -> Measurements:
    ranking = {label: _measured(s, reported("ranking")) for label, s in problem.ranked.items()}
    classes = []
    if isinstance(problem, Answered):
        each, averaged = problem.confusion.per_class, [describe(name) for name in Average._fields]
        for i, label in enumerate(problem.confusion.labels):
            decisions = _measured(each[i], averaged)
            classes += [OneClass(label, each[i], decisions, ranking.get(label, {}))]
    odds, (bins, even_bins) = _measured(problem.odds, reported("calibration")), _bins(problem.odds)

    if isinstance(problem, ManyClasses):
        m = problem.confusion  # of the metrics that it has, only accuracy has an interval
        overall = [metric for metric in reported("decisions") if hasattr(m, metric.name)]
        decisions = {one.name: one.measure(m, one.name == "accuracy") for one in overall}
        calibration = _over_all_classes(problem) if problem.are_probabilities else {}
        gaps = _gap_in_accuracy(problem)
        return Measurements(decisions, {}, calibration, odds, classes, bins, even_bins, gaps)

    metrics = [*_cost(problem), *reported("decisions")]
    metrics.sort(
        key=lambda metric: FIRST.index(metric.name) if metric.name in FIRST else len(FIRST)
    )
    decisions = _measured(problem.counts if isinstance(problem, YesOrNo) else None, metrics)
    ours = ranking.get(problem.labels[1], {})
    return Measurements(decisions, ours, odds, {}, classes, bins, even_bins, _gaps(problem))


def _measured(result: Counts | Scores | None, metrics: Sequence[Metric]) -> Measured:
    if result is None:
        return {}
    return {m.name: m.measure(result, m.interval_method is not None) for m in metrics}


def _cost(problem: Ranking) -> list[Metric]:
    need = problem.need
    return (
        [total_cost(need["false_alarm"], need["miss"], len(problem.truth))]
        if "miss" in need
        else []
    )


def _bins(odds: Scores | None) -> tuple[Reliability | None, Reliability | None]:
    if odds is None:
        return None, None
    bins = odds.reliability()
    even = odds.reliability(equal_counts=True) if bins.cases.max() > CROWDED * len(odds) else None
    is_finer = even and len(odds) >= 100 and len(even.cases) >= 5  # ties may leave just one or two
    return bins, even if is_finer else None


def _over_all_classes(problem: ManyClasses) -> Measured:
    """The Brier score and the log loss of whole rows of probabilities, as in scikit-learn."""
    each, n = list(problem.ranked.values()), problem.confusion.n
    shares = np.array([scores.prevalence for scores in each if len(scores.positives)])
    brier = sum(np.square(scores.score - scores.truth, dtype=float).sum() for scores in each) / n
    given = np.concatenate([scores.positives for scores in each])
    log_loss = Scores(np.ones(len(given), dtype=bool), given.clip(0, 1)).log_loss
    return {
        "brier": Measurement(describe("brier"), float(brier), float(1 - shares @ shares), None),
        "log_loss": Measurement(
            describe("log_loss"), log_loss, float(-shares @ np.log(shares)), None
        ),
    }


def _gaps(problem: Ranking) -> list[Gap]:
    """Whatever both models have can be compared."""
    first, second, gaps = problem.model, problem.rival, []
    if second and first.flags is not None and second.flags is not None:
        answers = VersusAnswers(problem.truth, first.flags, second.flags)
        gaps += [*map(answers.gap, _cost(problem)), *answers.gaps()]
    if second and first.scores and second.scores:
        gaps += map(Versus(first.scores, second.scores).gap, INFLUENCES)
    if second and first.odds and second.odds:
        gaps += [Versus(first.odds, second.odds).gap("brier")]
    return gaps


def _gap_in_accuracy(problem: ManyClasses) -> list[Gap]:
    if problem.rival is None:
        return []
    ours, (low, high) = problem.confusion.accuracy, problem.rival.interval()
    return [Gap(describe("accuracy"), ours, ours - problem.rival.difference, (low, high))]
