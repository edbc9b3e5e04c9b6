"""The four counts of a yes-or-no decision, and every metric that is made of them."""

from collections.abc import Sequence
from math import isnan, nan
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from beyond_accuracy.metrics import inputs
from beyond_accuracy.metrics.table import ShownAsTable, Table, count, decimal, percent

Number = Any  # one number, or an array with one for each threshold or class


def ratio(top: Number, bottom: Number) -> Number:
    """top / bottom, where 0 / 0 is NaN ("undefined") and raises no warning."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return plain(np.divide(top, bottom))


def plain(value: Number) -> Number:
    """A single number as Python's own, so that it prints plainly. An array stays as it is."""
    return value if np.ndim(value) else np.asarray(value).item()


class Metric(NamedTuple):
    """How a metric is named and written, and what makes it undefined."""

    title: str
    is_share: bool
    undefined_when: str

    def text(self, value: float) -> str:
        return percent(value) if self.is_share else decimal(value)


METRICS = {
    "accuracy": Metric("accuracy", True, "there are no cases"),
    "precision": Metric("precision", True, "nothing is flagged"),
    "recall": Metric("recall", True, "there are no positive cases"),
    "specificity": Metric("specificity", True, "there are no negative cases"),
    "npv": Metric("negative predictive value", True, "everything is flagged"),
    "f1": Metric("F1", False, "nothing is positive and nothing is flagged"),
    "balanced_accuracy": Metric("balanced accuracy", True, "one class has no cases"),
    "kappa": Metric("kappa", False, "the cases and the answers are all of one class"),
    "mcc": Metric("MCC", False, "the cases, or the answers, are all of one class"),
}


class Counts(ShownAsTable):
    """True positives, false positives, false negatives and true negatives.

    Each may be an array, with one entry for each threshold. Then each metric is an array too.
    """

    def __init__(self, tp: ArrayLike, fp: ArrayLike, fn: ArrayLike, tn: ArrayLike) -> None:
        self.tp = plain(inputs.amounts(tp, "tp"))
        self.fp = plain(inputs.amounts(fp, "fp"))
        self.fn = plain(inputs.amounts(fn, "fn"))
        self.tn = plain(inputs.amounts(tn, "tn"))
        if len({np.shape(cases) for cases in self.cells}) > 1:
            raise ValueError("tp, fp, fn and tn must be four numbers, or four equally long arrays.")

    @property
    def cells(self) -> tuple[Number, Number, Number, Number]:
        return self.tp, self.fp, self.fn, self.tn

    @property
    def n(self) -> Number:
        return self.positives + self.negatives

    @property
    def positives(self) -> Number:
        return self.tp + self.fn

    @property
    def negatives(self) -> Number:
        return self.fp + self.tn

    @property
    def flagged(self) -> Number:
        return self.tp + self.fp

    @property
    def prevalence(self) -> Number:
        """The share of all cases that are positive."""
        return ratio(self.positives, self.n)

    @property
    def accuracy(self) -> Number:
        """Of all cases, the share that we got right."""
        return ratio(self.tp + self.tn, self.n)

    @property
    def precision(self) -> Number:
        """Of the cases that we flagged, the share that are positive."""
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Number:
        """Of the positive cases, the share that we flagged."""
        return ratio(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> Number:
        """Of the negative cases, the share that we left alone."""
        return ratio(self.tn, self.tn + self.fp)

    @property
    def npv(self) -> Number:
        """Negative predictive value: of the cases left alone, the share that are negative."""
        return ratio(self.tn, self.tn + self.fn)

    @property
    def f1(self) -> Number:
        """The harmonic mean of precision and recall."""
        return ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def balanced_accuracy(self) -> Number:
        """The mean of the two classes' recalls."""
        return (self.recall + self.specificity) / 2

    @property
    def kappa(self) -> Number:
        """Cohen's kappa: 1 when every answer is right, and 0 for answers as good as chance."""
        return kappa(self._matrix)

    @property
    def mcc(self) -> Number:
        """Matthews correlation between the truth and the answers, from -1 to 1."""
        return mcc(self._matrix)

    @property
    def _matrix(self) -> inputs.Array:
        return np.array([[self.tn, self.fp], [self.fn, self.tp]])

    def at_prevalence(self, prevalence: float) -> "Counts":
        """The counts to expect from as many cases, if this share of them were positive."""
        positives = self.n * inputs.fraction(prevalence, "prevalence")
        negatives = self.n - positives
        if np.any(self.positives == 0) or np.any(self.negatives == 0):
            raise ValueError("Changing the prevalence needs both positive and negative cases.")
        tp, tn = positives * self.recall, negatives * self.specificity
        return Counts(tp=tp, fp=negatives - tn, fn=positives - tp, tn=tn)

    def baseline(self, metric: str) -> Number:
        """The best that a metric gets by flagging everything, or by flagging nothing."""
        describe(metric)
        none = 0 * self.n
        everything = Counts(tp=self.positives, fp=self.negatives, fn=none, tn=none)
        nothing = Counts(tp=none, fp=none, fn=self.positives, tn=self.negatives)
        best = np.fmax(getattr(everything, metric), getattr(nothing, metric))
        # A constant answer has no correlation to measure. What chance gets is 0.
        return plain(np.nan_to_num(best, nan=0 if metric == "mcc" else nan))

    def metrics(self, *names: str) -> Table:
        """A table of metrics beside their baselines: the four usual ones, or those named."""
        if np.ndim(self.tp):
            raise ValueError("These counts are arrays. Pick one entry first, as in counts[0].")
        rows, notes = [], []
        for name in names or ("accuracy", "precision", "recall", "f1"):
            metric, value = describe(name), getattr(self, name)
            rows.append([metric.title, metric.text(value), metric.text(self.baseline(name))])
            if isnan(value):
                notes.append(f"The {metric.title} is undefined: {metric.undefined_when}.")
        return Table(["metric", "model", "baseline"], rows, notes)

    def table(self) -> Table:
        """The counts alone."""
        if np.ndim(self.tp):
            return _entries([np.ravel(cases) for cases in self.cells])
        tp, fp, fn, tn = map(count, self.cells)
        rows = [["negative", f"TN {tn}", f"FP {fp}"], ["positive", f"FN {fn}", f"TP {tp}"]]
        return Table(["actual", "predicted negative", "predicted positive"], rows)

    def __getitem__(self, index: Any) -> "Counts":
        return Counts(*(cases[index] for cases in self.cells))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Counts) and np.array_equal(self.cells, other.cells)


def describe(metric: str) -> Metric:
    if metric not in METRICS:
        raise ValueError(f"There is no metric {metric!r}. Choose from {', '.join(METRICS)}.")
    return METRICS[metric]


def kappa(matrix: inputs.Array) -> Number:
    """Cohen's kappa of a confusion matrix."""
    n, right, actual, predicted = _totals(matrix)
    chance = (actual * predicted).sum(axis=0)
    return ratio(n * right - chance, n * n - chance)


def mcc(matrix: inputs.Array) -> Number:
    """The Matthews correlation coefficient of a confusion matrix."""
    n, right, actual, predicted = _totals(matrix)
    chance = (actual * predicted).sum(axis=0)
    spread = (actual * (n - actual)).sum(axis=0) * (predicted * (n - predicted)).sum(axis=0)
    return ratio(n * right - chance, np.sqrt(np.where(spread > 0, spread, nan)))


def _totals(matrix: inputs.Array) -> tuple[Number, Number, Number, Number]:
    """All cases, those that are right, row totals and column totals."""
    matrix = matrix.astype(float)  # products of large counts overflow as integers
    return matrix.sum(axis=(0, 1)), matrix.trace(), matrix.sum(axis=1), matrix.sum(axis=0)


def _entries(cells: Sequence[inputs.Array], most: int = 20) -> Table:
    size = len(cells[0])
    rows = [[i, *(count(cases[i]) for cases in cells)] for i in range(min(size, most))]
    notes = [f"The first {most} of {size:,} entries."] if size > most else []
    return Table(["entry", "TP", "FP", "FN", "TN"], rows, notes)
