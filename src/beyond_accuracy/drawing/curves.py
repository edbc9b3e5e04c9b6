"""Curves over all thresholds. They are thinned for drawing only, never for a number."""

import numpy as np

from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.charts import guide
from beyond_accuracy.drawing.marks import Dots, Line, Mark
from beyond_accuracy.drawing.panel import Axis, Panel
from beyond_accuracy.metrics.inputs import Array
from beyond_accuracy.metrics.scores import Scores

POINTS = 800


def steps(x: Array, y: Array) -> tuple[Array, Array]:
    """The corners of a staircase that holds each y from the x before it up to its own."""
    return np.repeat(np.append(0, x), 2)[1:-1], np.repeat(y, 2)


def precision_recall_panel(scores: Scores, height: int = 270) -> Panel:
    c = scores.at(scores.thresholds(about=POINTS))
    marks: list[Mark] = [
        Line(*steps(c.recall, c.precision), theme.GREEN, label="the model"),
        guide([0, 1], [scores.prevalence] * 2, "baseline precision"),
    ]
    if len(scores) <= 30:
        marks += [Dots(c.recall, c.precision, theme.GREEN, size=7)]
    y = Axis.share("precision", (0, 0.5, 1))
    return Panel("The precision-recall curve", Axis.share("recall"), y, marks, height)
