"""Many test sets from one model, and how often their intervals hold the truth (lesson 10)."""

import numpy as np

from beyond_accuracy.charts.axes import axis_around
from beyond_accuracy.charts.lines import group, guide, series
from beyond_accuracy.display import listed, percent
from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.controls import slider
from beyond_accuracy.drawing.marks import Dots, Grip, Line, Mark
from beyond_accuracy.drawing.panel import Axis, Panel
from beyond_accuracy.drawing.view import Frame, View
from beyond_accuracy.metrics.counts import Counts
from beyond_accuracy.metrics.inputs import Array, fraction
from beyond_accuracy.metrics.uncertainty import middle_95, wilson

SIZES = [10, 15, 22, 30, 40, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 2000]
REPEATS, SHOWN = 4000, 25


def intervals(true_accuracy: float = 0.96, start: int = 22) -> View:
    """Test a model of known accuracy again and again, on test sets of one size."""
    if start not in SIZES:
        raise ValueError(f"start must be one of {listed(SIZES, len(SIZES))}, not {start!r}.")
    truth, rng = fraction(true_accuracy, "true_accuracy"), np.random.default_rng(0)
    right = {n: rng.binomial(n, truth, REPEATS) for n in SIZES}
    methods = {
        "Wilson": {n: np.array(wilson(right[n], n)) for n in SIZES},
        "bootstrap": {n: _bootstrapped(right[n], n) for n in SIZES},
    }

    control = slider("test cases", SIZES, start)

    def holds(ends: Array) -> Array:
        return (ends[0] <= truth) & (truth <= ends[1])

    held = [[holds(ends[n]).mean() for n in SIZES] for ends in methods.values()]
    widths = [[100 * np.ptp(ends[n], axis=0).mean() for n in SIZES] for ends in methods.values()]

    def curves(values: list[list[float]]) -> list[Mark]:
        lines = [series(i, SIZES, values[i], name) for i, name in enumerate(methods)]
        return [*lines, Grip(control, SIZES)]

    lowest = (
        np.floor(10 * min(e[0, :SHOWN].min() for m in methods.values() for e in m.values())) / 10
    )
    accuracy = Axis.share("accuracy", np.linspace(lowest, 1, 3).round(2).tolist())
    sizes = Axis(SIZES[0], SIZES[-1], "test cases", {10: "10", 100: "100", 1000: "1,000"}, log=True)
    key: list[Mark] = [
        guide([truth] * 2, [-1, SHOWN], "the truth"),
        Dots([], [], theme.GREY, label="holds it"),
        Dots([], [], theme.RED, "D", label="misses it"),
    ]
    promise = guide([SIZES[0], SIZES[-1]], [0.95] * 2, "95%")
    panels = [
        *(
            Panel(f"{SHOWN} test sets: {name}", accuracy, Axis(SHOWN, -1), key, 255, left=24)
            for name in methods
        ),
        Panel(
            "How often it holds the truth",
            sizes,
            Axis.share("", (0, 0.5, 1)),
            [*curves(held), promise],
            180,
            52,
        ),
        Panel(
            "How wide it is, in points",
            sizes,
            axis_around([0, np.max(widths)], "", 4),
            curves(widths),
            180,
            52,
        ),
    ]

    def ladder(ends: Array, n: int) -> list[Mark]:
        marks: list[Mark] = []
        for row, good in enumerate(holds(ends)[:SHOWN]):
            colour, shape, size = (theme.GREY, "o", 4) if good else (theme.RED, "D", 6)
            marks += [
                Line(ends[:, row], [row] * 2, colour),
                Dots(right[n][row] / n, row, colour, shape, size),
            ]
        return marks

    def draw(n: int) -> Frame:
        at = SIZES.index(n)
        marks = [ladder(ends[n], n) for ends in methods.values()]
        marks += [[group(i, n, held[i][at], size=10) for i in (0, 1)]]
        marks += [[group(i, n, widths[i][at], size=10) for i in (0, 1)]]
        return Frame(
            marks,
            f"With {n:,} cases, a Wilson interval is {widths[0][at]:.1f} points wide on "
            f"average. Over {REPEATS:,} test sets it holds the true {percent(truth)} in "
            f"{percent(held[0][at])} of them, and the bootstrap's does in {percent(held[1][at])}.",
        )

    description = (
        "Intervals from repeated test sets, how often they hold the truth, and their width."
    )
    return View(description, panels, [control], draw)


def _bootstrapped(right: Array, n: int) -> Array:
    """The lows and the highs of the percentile bootstrap, for each count of right answers."""
    different, which = np.unique(right, return_inverse=True)
    ends = [middle_95(Counts(k, n - k, 0, 0).resampled().accuracy) for k in different]
    return np.array(ends)[which].T
