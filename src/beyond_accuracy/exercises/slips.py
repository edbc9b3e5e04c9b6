"""The slips that any exercise can meet. Each is judged on all of the trials together."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from beyond_accuracy.exercises.judging import agrees, as_numbers
from beyond_accuracy.metrics.counts import Counts
from beyond_accuracy.metrics.definitions import Metric, judging
from beyond_accuracy.metrics.inputs import Array
from beyond_accuracy.metrics.scores import Scores

Results = Sequence[Any]  # what a function gave in each trial, or just one typed number


def common_slip(
    got: Results, wanted: Results, about: Sequence[Counts | Scores], slack: float = 1e-9
) -> str | None:
    """`about` has the counts or the scores in each trial, if the exercise asks for a metric."""
    if all(value is None for value in got):
        return "Your function gives nothing back. End it with return: printing is not enough."
    errors = " ".join(str(value) for value in got if isinstance(value, Exception))
    if re.search("truth value|bitwise_(and|or)", errors):
        return (
            "Put each comparison in its own brackets, and join them with &, as in "
            "(a > 0) & (a < 1). `if`, `and`, `not` and 0 < a < 1 cannot handle a whole array."
        )
    if re.search(r"bitwise_xor|for \^", errors):
        return "A power is written **, not ^."
    yours, right = _all_numbers(got), _all_numbers(wanted)
    if yours is None or right is None:
        return None
    if all(a.ndim > b.ndim == 0 for a, b in zip(yours, right, strict=True)):
        return "Return one number, not an array: is a sum or a mean missing?"

    def each(values: Iterable[Any], others: Iterable[Any], **how: Any) -> bool:
        return all(agrees(a, b, slack, **how) for a, b in zip(values, others, strict=True))

    if all(b.ndim for b in right):
        if each(yours, (b[0] for b in right)):
            return "That is only the first part of the result. Is the return inside a loop?"
        if each((np.sort(a, axis=None) for a in yours), (np.sort(b, axis=None) for b in right)):
            return "Those are the right numbers, but not in the order or shape that was asked for."
    if each((a / 100 for a in yours), right):
        return "That is a percentage. Divide it by 100 for the share."
    for metric in _metrics_of(about[0]) if about else []:
        if each(yours, map(metric.of, about)):
            return f"That is the {metric.title}, which is another metric."
    flat, shares = (np.concatenate(arrays, axis=None) for arrays in (yours, right))
    if shares.min() >= 0 and shares.max() <= 1 and (shares % 1).any():
        if each(yours, (1 - b for b in right)):
            return "That is the other share: 1 minus the one that was asked for."
        if np.isfinite(flat).all() and flat.max() > 1 and not (flat % 1).any():
            return "That looks like a count. Divide it to get a share."
    if each(yours, right, places=[1]):
        return "That is rounded too far. Keep at least two decimal places."
    return None


def tempting(wanted: float, about: Counts | None) -> list[float]:
    """The numbers for which `common_slip` has words of their own."""
    others = [metric.of(about) for metric in _metrics_of(about)] if about else []
    return [100 * wanted, 1 - wanted, *map(float, others)]


def _metrics_of(result: Counts | Scores) -> list[Metric]:
    return judging("decisions") if isinstance(result, Counts) else judging("ranking", "calibration")


def _all_numbers(results: Results) -> list[Array] | None:
    arrays = [array for array in map(as_numbers, results) if array is not None and array.size]
    return arrays if len(arrays) == len(results) else None
