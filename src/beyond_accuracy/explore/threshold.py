"""The threshold explorer."""

from dataclasses import replace
from typing import Literal

from beyond_accuracy.charts import curves, matrices
from beyond_accuracy.charts.bars import MetricBars
from beyond_accuracy.charts.lanes import Lanes, class_names
from beyond_accuracy.charts.lines import point
from beyond_accuracy.charts.sliders import threshold_slider
from beyond_accuracy.display import decimal, percent
from beyond_accuracy.drawing.view import Frame, View
from beyond_accuracy.metrics.counts import Counts
from beyond_accuracy.metrics.scores import Scores

UPPER, LOWER = 205, 215  # the heights of the two rows


def threshold(
    scores: Scores,
    start: float | None = None,
    show: Literal["metrics", "counts", "words"] = "metrics",
) -> View:
    """Drag a threshold across the cases.

    `show="counts"` leaves out the metrics and their curve. `show="words"` also does without
    the names TP, FP, FN and TN.
    """
    if not isinstance(scores, Scores):
        raise ValueError(
            "The explorer needs Scores, as in explore.threshold(Scores(truth, score))."
        )
    if show not in ("metrics", "counts", "words"):
        raise ValueError(f"show must be 'metrics', 'counts' or 'words', not {show!r}.")
    slider = threshold_slider(scores, start)
    labels = {value: text for text, value in slider.options.items()}
    names = matrices.PLAIN_NAMES if show == "words" else matrices.NAMES
    title = "The four counts" if show == "words" else "The confusion matrix"
    lanes = Lanes(scores, slider, UPPER, names)
    panels = [lanes.panel, matrices.outcomes_panel(title, class_names(scores), names, UPPER)]
    description = "Cases laid out by score and actual class, cut by a threshold into four counts."

    bars = MetricBars(["accuracy", "precision", "recall", "f1"], LOWER)
    baselines = bars.baselines(scores.at(slider.value))
    if show == "metrics":
        asides = {name: matrices.cells_of(metric) for name, metric in bars.metrics.items()}
        curve = curves.precision_recall_panel({"the model": scores}, LOWER)
        grip = curves.along_precision_recall(slider, scores.at(slider.values))
        panels[1:] = [replace(panels[1], asides=asides), curve.adding(grip), bars.panel]
        description += " Below are the precision-recall curve and the metrics with their baselines."

    def draw(value: float) -> Frame:
        c = scores.at(value)
        marks = [lanes.marks(value), matrices.outcomes_marks(c)]
        if show == "metrics":
            marks += [point(c.recall, c.precision), bars.values(c) + baselines]
        return Frame(marks, f"At {labels[value]} {_story(c, show == 'metrics')}")

    return View(description, panels, [slider], draw)


def _story(c: Counts, with_metrics: bool) -> str:
    def aside(name: str, value: float) -> str:
        return f" ({name} {percent(value)})" if with_metrics else ""

    positives = _counted(c.positives, "positive")
    if not c.flagged:
        story = f"we flag nothing, and miss {c.fn:,} of {positives}{aside('recall', c.recall)}."
        return story + " Precision is undefined: there are no flags to judge." * with_metrics
    story = (
        f"we flag {c.flagged:,} of {_counted(c.n, 'case')}, with {c.tp:,} of those flags right"
        f"{aside('precision', c.precision)}. That catches {c.tp:,} of {positives}"
        f"{aside('recall', c.recall)}, and raises {_counted(c.fp, 'false alarm')}."
    )
    return story + f" Accuracy is {percent(c.accuracy)} and F1 is {decimal(c.f1)}." * with_metrics


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
