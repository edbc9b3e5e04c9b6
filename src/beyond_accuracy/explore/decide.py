"""The whole course in one view (lesson 13): choose on validation data, and then see the test."""

from dataclasses import replace
from functools import cache

import numpy as np

from beyond_accuracy.charts import curves, matrices
from beyond_accuracy.charts.lanes import Lanes, class_names
from beyond_accuracy.charts.lines import guide, point, series
from beyond_accuracy.charts.sliders import prevalence_slider, threshold_slider
from beyond_accuracy.display import percent
from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.controls import Control, commit
from beyond_accuracy.drawing.marks import Dots, Grip, Mark, Text, box
from beyond_accuracy.drawing.panel import Axis, Panel
from beyond_accuracy.drawing.view import Frame, View
from beyond_accuracy.metrics.counts import Counts
from beyond_accuracy.metrics.definitions import relative_cost
from beyond_accuracy.metrics.inputs import Array
from beyond_accuracy.metrics.scores import Scores

UPPER, LOWER = 200, 210  # the heights of the two rows
LEFT, MIDDLE, RIGHT = 305, 345, 230  # the widths of the three columns
CASES = 10_000
TOP = 1.6  # of the cost axis, on which the baseline is at 1
SEALED = Text(0.5, 3, "Sealed until you commit to a threshold.")
COSTS = [(100, 1), (50, 1), (20, 1), (10, 1), (5, 1), (2, 1), (1, 1)]
COSTS += [(miss, false_alarm) for false_alarm, miss in reversed(COSTS[:-1])]


def decide(validation: Scores, test: Scores) -> View:
    """Set a threshold for some costs and a prevalence. Committing to it opens the test set."""
    test.at(0).at_prevalence(0.5)  # refuses a test set of one class now, not after the commit
    slider = threshold_slider(validation)
    stops, curve_at = validation.at(slider.values), curves.moving_curve(validation, slider)
    lanes = Lanes(validation, slider, UPPER, most_dots=0)
    x = replace(lanes.panel.x, label="threshold")
    y = Axis(0, TOP, "", {0: "0%", 0.5: "50%", 1: "100%"})
    thresholds = np.clip(slider.values, x.low, x.high)
    key: list[Mark] = [
        guide([x.low, x.high], [1, 1], "baseline"),
        Dots([], [], shape="*", size=13, label="cheapest"),
        Grip(slider, thresholds),
    ]
    matrix = matrices.outcomes_panel(
        f"Expected, in {CASES:,} cases", class_names(validation), height=UPPER
    )
    roc = curves.roc_panel({"the model": validation}, UPPER, RIGHT)
    panels = [
        replace(lanes.panel, width=LEFT, left=60, right=14),
        replace(matrix, width=MIDDLE),
        roc.adding(curves.along_roc(slider, stops)),
        Panel("The cost on validation data", x, y, key, LOWER, 60, 14, 4, LEFT),
        Panel("The test result", Axis(0, 1), Axis(8.5, -0.5), [], LOWER, 8, 12, -6, MIDDLE),
        curves.precision_recall_panel({}, LOWER, RIGHT),
    ]

    @cache
    def cost_curve(costs: tuple[int, int], share: float) -> tuple[list[Mark], Array, Array, str]:
        """Its marks, each threshold's cost and height, and its lowest point in words."""
        cost = np.asarray(relative_cost(*costs, share).of(stops))
        best, dearest = len(cost) - 1 - cost[::-1].argmin(), max(cost.max(), 2)
        # A poor threshold can cost thousands of times the baseline, so that part is logarithmic.
        squashed = 1 + (TOP - 1) * np.log(np.maximum(cost, 1)) / np.log(dearest)
        heights = np.where(cost <= 1, cost, squashed)
        marks: list[Mark] = [
            Text(x.low, TOP, _written(dearest)[0], "right", 12, right=-6),
            series(0, thresholds, heights),
            Dots(thresholds[best], heights[best], shape="*", size=15),
        ]
        choice = (
            f"a threshold of {slider.values[best]:g}" if stops.flagged[best] else "to flag nothing"
        )
        said = f"The cheapest choice is {choice}, at {percent(cost[best], 0)}."
        return marks, cost, heights, said

    def draw(value: float, costs: tuple[int, int], share: float, committed: bool) -> Frame:
        i = slider.values.index(value)
        curve, cost, heights, cheapest = cost_curve(costs, share)
        c, ours = matrices.among(CASES, stops[i], share), cost[i]
        yours = Text(x.high, TOP, f"yours: {_written(ours)[0]}", "right", bold=True, right=6, up=24)
        share_of = _written(ours)[0].replace("%", "% of")
        result, then = _opened(test.at(value), costs, share) if committed else ([SEALED], cheapest)
        return Frame(
            [
                lanes.marks(value, c),
                matrices.outcomes_marks(matrices.in_whole_cases(c)),
                point(c.false_alarm_rate, c.recall),
                [yours, *curve, *point(thresholds[i], heights[i])],
                result,
                curve_at(share) + point(c.recall, c.precision),
            ],
            f"On validation data, a threshold of {value:g} costs {share_of} what the "
            f"baseline does. {then}",
        )

    controls = [
        slider,
        Control("cost of FP : FN", {f"{a} : {b}": (a, b) for a, b in COSTS}, "5 : 1"),
        prevalence_slider(0.4),
        commit("Commit to this threshold"),
    ]
    description = (
        "Validation cases, their matrix, the cost at each threshold and both curves, beside a "
        "test result that stays sealed until you commit."
    )
    return View(description, panels, controls, draw)


def _written(*costs: float) -> list[str]:
    """As shares of the baseline's cost or, if one of them is far dearer, all as multiples."""
    if max(costs) < 9.995:
        return [percent(cost, 0) for cost in costs]
    return [f"{cost:,.{0 if cost >= 10 else 1}f}×" for cost in costs]


def _opened(counts: Counts, costs: tuple[int, int], share: float) -> tuple[list[Mark], str]:
    """The test result, as a table and as a sentence."""
    table = counts.metrics("recall", "specificity", "precision", "accuracy", intervals=True)
    cost = relative_cost(*costs, share)
    value = cost.of(counts)
    ours, low, high, baseline = _written(value, *cost.interval(counts), cost.baseline(counts))
    first = [cost.title, ours, f"{low} to {high}", baseline]
    marks: list[Mark] = [box((-0.02, 1.02), (0.5, 1.5), theme.GREEN, 0.2)]
    for row, cells in enumerate([table.header, first, *table.rows]):
        marks += [Text(0, row, cells[0], "left", 12, bold=row == 1)]
        for x, cell in zip([0.42, 0.81, 1], cells[1:], strict=True):
            marks += [Text(x, row, cell, "right", 12, bold=row == 1)]
    notes = [
        f"{counts.n:,} cases, {percent(counts.prevalence, 0)} positive, "
        f"with {counts.fp:,} FP and {counts.fn:,} FN.",
        f"The cost is at your prevalence of {100 * share:g}%,",
        f"where precision would be {percent(counts.at_prevalence(share).precision)}.",
    ]
    marks += [Text(0, 6.3 + 0.85 * i, note, "left", 12) for i, note in enumerate(notes)]
    return marks, (
        f"On the test set, with the same costs and prevalence, it costs {ours}. "
        "That is the figure to report, with its interval."
    )
