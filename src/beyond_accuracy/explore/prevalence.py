"""One classifier in populations with more or fewer positives (lesson 12)."""

from functools import cache
from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from beyond_accuracy.charts import curves
from beyond_accuracy.charts.bars import MetricBars
from beyond_accuracy.charts.lines import point
from beyond_accuracy.charts.matrices import PLAIN_NAMES, among, in_whole_cases, picked_out
from beyond_accuracy.charts.sliders import prevalence_slider, threshold_slider
from beyond_accuracy.display import percent
from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.marks import Dots, Mark, Text
from beyond_accuracy.drawing.panel import Axis, Panel
from beyond_accuracy.drawing.view import Frame, View
from beyond_accuracy.metrics.scores import Scores

COLUMNS, ROWS = 50, 20
PEOPLE = COLUMNS * ROWS
UPPER, LOWER = 230, 205  # the heights of the two rows of panels
KEY = {"FN": (1, ROWS + 1.7), "TP": (1, ROWS + 4.3), "FP": (25, ROWS + 1.7), "TN": (25, ROWS + 4.3)}


def prevalence(scores: Scores, start: float | None = None) -> View:
    """Use the same scores on 1,000 people, of whom a chosen share are positive."""
    slider = threshold_slider(scores, start)
    curve = curves.moving_curve(scores, slider)
    bars = MetricBars(["precision", "npv", "accuracy", "recall", "specificity"], UPPER)
    entries = {outcome: ((x - 1.3, x + 22), (y - 1.2, y + 1.2)) for outcome, (x, y) in KEY.items()}
    asides = {name: picked_out(entries, metric.in_cells) for name, metric in bars.metrics.items()}
    x, y = Axis(-0.5, COLUMNS), Axis(ROWS + 5.5, -0.5)
    roc = curves.roc_panel({"the model": scores}, LOWER)
    panels = [
        Panel(f"{PEOPLE:,} people", x, y, _icons("TN", 0, PEOPLE), UPPER, right=12, asides=asides),
        bars.panel,
        roc.adding(curves.along_roc(slider, scores.at(slider.values))),
        curves.precision_recall_panel({}, LOWER),
    ]

    @cache
    def baselines(share: float) -> list[Mark]:
        return bars.baselines(scores.at(0).at_prevalence(share))

    def draw(share: float, value: float) -> Frame:
        c = among(PEOPLE, scores.at(value), share)
        whole = in_whole_cases(c)
        icons: list[Mark] = []
        first = 0
        for outcome, (left, top) in KEY.items():
            cases, text = getattr(whole, outcome.lower()), f"{outcome}, {PLAIN_NAMES[outcome]}"
            icons += [] if outcome == "TN" else _icons(outcome, first, first + cases)
            icons += [
                _icon(outcome, left, top, 1.4),
                Text(left, top, f"{text}: {cases}", "left", right=12),
            ]
            first += cases

        return Frame(
            [
                icons,
                bars.values(c) + baselines(share),
                point(c.false_alarm_rate, c.recall),
                curve(share) + point(c.recall, c.precision),
            ],
            f"Of {PEOPLE:,} people, the positives number {whole.positives}. On average we flag "
            f"{c.tp:.1f} of them and {c.fp:.1f} of the others, so the precision is "
            f"{percent(c.precision)}.",
        )

    description = "1,000 people as icons by outcome, with the metrics and both curves."
    return View(description, panels, [prevalence_slider(0.05), slider], draw)


def _icons(outcome: str, first: int, stop: int) -> list[Mark]:
    """A mark for each row, so that one frame shares most of its marks with the next."""
    return [
        _run(outcome, row, max(first - row * COLUMNS, 0), min(stop - row * COLUMNS, COLUMNS))
        for row in range(first // COLUMNS, ceil(stop / COLUMNS))
    ]


@cache
def _run(outcome: str, row: int, first: int, stop: int) -> Dots:
    return _icon(outcome, np.arange(first, stop), np.full(stop - first, row))


def _icon(outcome: str, x: ArrayLike, y: ArrayLike, scale: float = 1) -> Dots:
    size = scale * {"FN": 5.5, "TN": 3}.get(outcome, 7)
    return Dots(x, y, theme.OUTCOME_COLOURS[outcome], theme.OUTCOME_SHAPES[outcome], size)
