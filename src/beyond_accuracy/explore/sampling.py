"""Many test sets from one model, and how often their intervals hold the truth (lesson 10)."""

import numpy as np

from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.charts import group, guide, series
from beyond_accuracy.drawing.controls import slider
from beyond_accuracy.drawing.marks import Dots, Line, Mark
from beyond_accuracy.drawing.panel import Axis, Panel
from beyond_accuracy.drawing.view import Frame, View
from beyond_accuracy.metrics.counts import Counts
from beyond_accuracy.metrics.inputs import Array, fraction
from beyond_accuracy.metrics.table import percent
from beyond_accuracy.metrics.uncertainty import middle_95, wilson

SIZES = [10, 15, 22, 30, 40, 50, 70, 100, 150, 200, 300, 500, 700, 1000, 2000]
REPEATS, SHOWN = 4000, 30


def intervals(true_accuracy: float = 0.96) -> View:
    """Test a model of known accuracy again and again, on test sets of one size."""
    truth, rng = fraction(true_accuracy, "true_accuracy"), np.random.default_rng(0)
    right = {n: rng.binomial(n, truth, REPEATS) for n in SIZES}
    methods = {
        "Wilson": {n: np.array(wilson(right[n], n)) for n in SIZES},
        "bootstrap": {n: _bootstrapped(right[n], n) for n in SIZES},
    }

    def holds(ends: Array) -> Array:
        return (ends[0] <= truth) & (truth <= ends[1])

    held = [{n: holds(ends[n]).mean() for n in SIZES} for ends in methods.values()]
    curves = [series(i, SIZES, list(held[i].values()), name) for i, name in enumerate(methods)]
    lowest = np.floor(4 * min(ends[0, :SHOWN].min() for ends in methods["Wilson"].values())) / 4
    sizes = Axis(SIZES[0], SIZES[-1], "test cases", {10: "10", 100: "100", 1000: "1,000"}, log=True)
    key: list[Mark] = [
        guide([truth] * 2, [-1, SHOWN], "the truth"),
        Dots([], [], theme.GREY, label="holds it"),
        Dots([], [], theme.RED, "D", label="misses it"),
    ]
    accuracy = Axis.share("accuracy", np.arange(lowest, 1.01, 0.25).tolist())
    promise = guide([SIZES[0], SIZES[-1]], [0.95] * 2, "95%")
    panels = [
        Panel(
            f"Wilson intervals from {SHOWN} test sets", accuracy, Axis(SHOWN, -1), key, 320, left=24
        ),
        Panel(
            "How often an interval holds the truth",
            sizes,
            Axis.share(),
            [*curves, promise],
            320,
            left=52,
        ),
    ]

    def draw(n: int) -> Frame:
        ends, marks = methods["Wilson"][n], list[Mark]()
        for row, good in enumerate(holds(ends)[:SHOWN]):
            colour, shape, size = (theme.GREY, "o", 5) if good else (theme.RED, "D", 7)
            marks += [Line(ends[:, row], [row] * 2, colour)]
            marks += [Dots(right[n][row] / n, row, colour, shape, size)]
        return Frame(
            [marks, [group(i, n, held[i][n], size=11) for i in (0, 1)]],
            f"With {n:,} cases, a Wilson interval is {100 * np.mean(ends[1] - ends[0]):.1f} points "
            f"wide on average. Over {REPEATS:,} test sets it holds the true {percent(truth)} in "
            f"{percent(held[0][n])} of them, and the bootstrap's does in {percent(held[1][n])}.",
        )

    description = "Intervals from repeated test sets, beside how often they hold the true accuracy."
    return View(description, panels, [slider("test cases", SIZES, 22)], draw)


def _bootstrapped(right: Array, n: int) -> Array:
    """The lows and the highs of the percentile bootstrap, for each count of right answers."""
    different, which = np.unique(right, return_inverse=True)
    ends = [middle_95(Counts(k, n - k, 0, 0).resampled().accuracy) for k in different]
    return np.array(ends)[which].T
