"""The whole course, applied to your own model's predictions."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from beyond_accuracy.evaluate.findings import Findings
from beyond_accuracy.evaluate.presenting import Report
from beyond_accuracy.metrics.inputs import Label

if TYPE_CHECKING:
    from beyond_accuracy.evaluate.form import Form

__all__ = ["Report", "file_form", "report", "report_file"]


def report(
    truth: ArrayLike,
    score: ArrayLike | Mapping[Label, ArrayLike] | None = None,
    predicted: ArrayLike | None = None,
    positive: Label | None = None,
    threshold: float = 0.5,
) -> Report:
    """Judge a classifier by its scores, its predicted labels, or both.

    `score` is the positive class's score for each case. Or it has a column for each class: a
    dict or data frame keyed by label, or an array with the classes in sorted order.
    """
    return Report(Findings(truth, score, predicted, positive, threshold))


def report_file(
    path: str | Path,
    truth: str,
    score: str | Mapping[Label, str] | None = None,
    predicted: str | None = None,
    positive: Label | None = None,
    threshold: float = 0.5,
    encoding: str | None = None,
    sheet: str | None = None,
    exact_labels: bool = False,
) -> Report:
    """The same for a CSV, TSV or .xlsx file, given the names of its columns."""
    from beyond_accuracy.evaluate.reading import read
    from beyond_accuracy.evaluate.source import Source

    scores = [f"{k}={v}" for k, v in score.items()] if isinstance(score, Mapping) else [score]
    source = Source(Path(path), encoding, sheet)
    columns = read(source, truth, [s for s in scores if s], predicted, positive, exact_labels)
    return columns.report(threshold)


def file_form() -> "Form":
    """A form for a notebook: choose a file and its columns, and get its report."""
    from beyond_accuracy.evaluate.form import Form

    return Form()
