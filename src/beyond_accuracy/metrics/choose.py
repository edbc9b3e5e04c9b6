"""Four ways to choose a threshold. Use them on validation data, never on the test set.

Each returns one of the scores, or infinity when the best choice is to flag nothing. Between
equally good thresholds, the one that flags fewer cases wins.
"""

from math import ceil, inf, log

import numpy as np

from beyond_accuracy.display import percent
from beyond_accuracy.metrics import inputs
from beyond_accuracy.metrics.inputs import Array
from beyond_accuracy.metrics.scores import Scores
from beyond_accuracy.metrics.uncertainty import chances


def by_cost(
    scores: Scores, *, false_alarm: float, miss: float, prevalence: float | None = None
) -> float:
    """The threshold with the lowest total cost, at the scores' own prevalence or at another."""
    thresholds = _candidates(scores)
    counts = scores.at(thresholds)
    if prevalence is not None:
        counts = counts.at_prevalence(prevalence)
    cost = counts.cost(false_alarm=false_alarm, miss=miss)
    cheapest = cost <= cost.min() * (1 + 1e-12)  # so that rounding does not break a tie
    return float(thresholds[cheapest.argmax()])


def by_recall(scores: Scores, floor: float, *, margin: bool = False) -> float:
    """The highest threshold with at least this recall.

    On new cases, that falls short about half of the time. With a `margin`, it is the highest
    whose true recall reaches the floor 95 times in 100.
    """
    floor, thresholds = inputs.fraction(floor, "The recall floor"), _candidates(scores)
    if not len(scores.positives):
        raise ValueError("Recall is undefined at every threshold: there are no positive cases.")
    if margin and floor:
        return float(scores.positives[_misses_allowed(len(scores.positives), floor)])
    return float(thresholds[np.argmax(scores.at(thresholds).recall >= floor)])


def _misses_allowed(positives: int, floor: float) -> int:
    """A recall of just `floor` would miss so few of the positives 5 times in 100, or less."""
    if floor == 1:
        raise ValueError("No number of cases can promise a recall of 100%.")
    if floor**positives > 0.05:
        raise ValueError(
            f"To promise a recall of {percent(floor)}, the threshold must be chosen on at least "
            f"{ceil(log(0.05, floor)):,} positive cases, but there are {positives:,}."
        )
    misses = np.arange(positives)
    one_more = (positives - misses) / (misses + 1) * (1 - floor) / floor
    return int(np.count_nonzero(chances(one_more).cumsum()[1:] <= 0.05))


def by_precision(scores: Scores, floor: float) -> float:
    """The threshold that catches the most while keeping at least this precision."""
    floor, thresholds = inputs.fraction(floor, "The precision floor"), _candidates(scores)[1:]
    if not len(thresholds):
        raise ValueError("The best precision that can be reached is 0%: no case is positive.")
    precision = scores.at(thresholds).precision
    if precision.max() < floor:
        raise ValueError(
            f"No threshold reaches a precision of {percent(floor)}. The best is "
            f"{percent(precision.max())}, at a threshold of {thresholds[precision.argmax()]}."
        )
    return float(thresholds[precision >= floor][-1])


def by_budget(scores: Scores, cases: int) -> float:
    """The lowest threshold that flags no more than this many cases. Ties are never split."""
    if not (isinstance(cases, int | np.integer) and cases >= 0):
        raise ValueError(f"The budget must be a whole number of cases, 0 or more, not {cases!r}.")
    if cases >= len(scores):
        return scores.span[0]
    place = len(scores) - int(cases) - 1
    first_left_out = np.partition(scores.score, place)[place]
    return float(scores.score.min(where=scores.score > first_left_out, initial=inf))


def _candidates(scores: Scores) -> Array:
    """Flag nothing, and then each positive's score. Stopping lower only adds false alarms."""
    return np.append(scores.score.dtype.type(inf), np.unique(scores.positives)[::-1])
