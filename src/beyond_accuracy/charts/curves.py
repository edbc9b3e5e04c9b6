"""Charts of scores over all thresholds. Curves are thinned for drawing, never for a number."""

from collections.abc import Callable, Mapping
from functools import cache

import numpy as np

from beyond_accuracy.charts.lines import guide, series
from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.controls import Control
from beyond_accuracy.drawing.marks import Area, Dots, Grip, Line, Mark, Text
from beyond_accuracy.drawing.panel import Axis, Panel
from beyond_accuracy.metrics.calibration import Reliability
from beyond_accuracy.metrics.counts import Counts
from beyond_accuracy.metrics.inputs import Array
from beyond_accuracy.metrics.scores import Scores

POINTS = 800
HALVES = (0, 0.5, 1)


def steps(x: Array, y: Array) -> tuple[Array, Array]:
    """The corners of a staircase that holds each y from the x before it up to its own."""
    return np.repeat(np.append(0, x), 2)[1:-1], np.repeat(y, 2)


def precision_recall_panel(
    named: Mapping[str, Scores], height: int = 270, width: int = theme.PANEL_WIDTH
) -> Panel:
    """The curves of models that scored the same cases. With none, it is left empty."""
    marks: list[Mark] = []
    for i, (name, scores) in enumerate(named.items()):
        recall, precision = scores.precision_recall_curve(about=POINTS)
        marks += [series(i, *steps(recall, precision), name), *_corners(i, recall, precision)]
    marks += [guide([0, 1], [s.prevalence] * 2, "baseline") for s in list(named.values())[:1]]
    y = Axis.share("precision", HALVES)
    return Panel(
        "The precision-recall curve", _across("recall", width), y, marks, height, width=width
    )


def along_precision_recall(slider: Control, counts: Counts) -> Grip:
    """`counts` has an entry for each of the slider's thresholds."""
    return Grip(slider, counts.recall, counts.precision)


def along_roc(slider: Control, counts: Counts) -> Grip:
    return Grip(slider, counts.false_alarm_rate, counts.recall)


def moving_curve(scores: Scores, slider: Control) -> Callable[[float], list[Mark]]:
    """For an empty `precision_recall_panel`: the curve at any prevalence."""
    sweep, stops = scores.at(scores.thresholds(about=200)), scores.at(slider.values)

    @cache
    def at(prevalence: float) -> list[Mark]:
        moved = sweep.at_prevalence(prevalence)
        return [
            guide([0, 1], [prevalence] * 2),
            series(0, *steps(moved.recall, moved.precision)),
            along_precision_recall(slider, stops.at_prevalence(prevalence)),
        ]

    return at


def roc_panel(
    named: Mapping[str, Scores], height: int = 270, width: int = theme.PANEL_WIDTH
) -> Panel:
    """A staircase, with a slope wherever a positive and a negative share a score."""
    marks: list[Mark] = []
    for i, (name, scores) in enumerate(named.items()):
        curve = scores.roc_curve(about=POINTS)
        marks += [series(i, *curve, name), *_corners(i, *curve)]
    marks += [guide([0, 1], [0, 1], "baseline")]
    x, y = _across("false alarm rate", width), Axis.share("recall", HALVES)
    if len(named) == 1 and len(scores) <= 30 and len(scores.positives) and len(scores.negatives):
        # The grid shows a tile for each pair of a positive and a negative.
        x = Axis(0, 1, x.label, _tiles(len(scores.negatives)))
        y = Axis(0, 1, y.label, _tiles(len(scores.positives)))
        grid = [([at, at], [0, 1]) for at in x.ticks] + [([0, 1], [at, at]) for at in y.ticks]
        under = Area([*curve[0], 1], [*curve[1], 0], theme.GREEN, 0.15)
        marks = [under, *(Line(a, b, theme.GREY, 0.8) for a, b in grid), *marks]
    return Panel("The ROC curve", x, y, marks, height, width=width)


def _across(label: str, width: int) -> Axis:
    return Axis.share(label) if width >= theme.PANEL_WIDTH else Axis.share(label, HALVES)


def _tiles(cases: int) -> dict[float, str]:
    return {i / cases: f"{i / cases:.0%}" if 2 * i % cases == 0 else "" for i in range(cases + 1)}


def _corners(i: int, x: Array, y: Array) -> list[Mark]:
    return [Dots(x, y, theme.SERIES_COLOURS[i], size=7)] if len(x) <= 30 else []


def reliability_panel(title: str, height: int = 290) -> Panel:
    marks: list[Mark] = [
        guide([0, 1], [0, 1], "calibrated"),
        Line([], [], theme.GREEN, label="95% interval"),
    ]
    x, y = Axis.share("score (above: cases in each bin)"), Axis.share("share positive")
    return Panel(title, x, y, marks, height, top=20)


def reliability_marks(bins: Reliability) -> list[Mark]:
    """A bin with few cases is drawn small and faint, since it counts for little."""
    marks: list[Mark] = []
    for i, (low, high) in enumerate(zip(*bins.interval(), strict=True)):
        x, weight = bins.mean_score[i], np.sqrt(bins.cases[i] / bins.cases.max())
        marks += [Line([x, x], [low, high], theme.GREEN, opacity=round(0.55 + 0.45 * weight, 2))]
        marks += [Dots(x, bins.share_positive[i], theme.GREEN, size=round(5 + 7 * weight))]
        marks += [Text(bins.edges[i : i + 2].mean(), 1, _in_four(bins.cases[i]), size=12, up=16)]
    return marks


def _in_four(cases: int) -> str:
    """A count in at most four characters."""
    if cases < 1000:
        return str(cases)
    return f"{cases / 1e3:.0f}k" if cases < 999_500 else f"{cases / 1e6:.0f}M"
