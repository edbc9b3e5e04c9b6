"""A reliability diagram on a scale of log odds, which spreads out what lies near 0 or 1."""

import numpy as np

from beyond_accuracy.charts.lines import guide
from beyond_accuracy.display import percent
from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.marks import Dots, Line, Mark
from beyond_accuracy.drawing.panel import Axis, Panel
from beyond_accuracy.drawing.view import View
from beyond_accuracy.metrics.calibration import Reliability
from beyond_accuracy.metrics.inputs import Array

FURTHEST = 6  # odds of a million to one


def stretched_reliability(bins: Reliability) -> View:
    """0% and 100% have no place on such a scale, so each gets a step of its own at the end."""
    shares = bins.share_positive
    shown = _powers(np.concatenate([bins.mean_score, shares[shares % 1 > 0]]))
    first, last = int(np.floor(shown.min())), int(np.ceil(shown.max()))
    step = 1 + (last - first) // 7
    steps = range(first // step * step, last + step, step)
    ends = steps[0] - step, steps[-1] + step
    ticks = {ends[0]: "0%", **{float(k): _share_at(k) for k in steps}, ends[1]: "100%"}

    def place(shares: Array) -> Array:
        return np.select([shares == 0, shares == 1], ends, _powers(shares).clip(*ends))

    x, green = place(bins.mean_score), theme.GREEN
    marks: list[Mark] = [guide(ends, ends, "calibrated"), Line([], [], green, label="95% interval")]
    for at, *span in zip(x, *map(place, bins.interval()), strict=True):
        marks += [Line([at, at], span, green)]
    marks += [Dots(x, place(shares), green, size=8)]
    across, up = (Axis(*ends, label, ticks) for label in ("mean score", "share positive"))
    title = "The reliability diagram, on a stretched scale"
    return View.fixed(
        "Share positive against mean score, in bins of equal counts, on a stretched scale. The "
        f"bins lie {percent(bins.error)} from the diagonal, on average.",
        Panel(title, across, up, marks, 320, left=104, width=720),
    )


def _powers(shares: Array) -> Array:
    """Their odds, as powers of ten."""
    with np.errstate(divide="ignore"):
        return np.log10(shares / (1 - shares)).clip(-FURTHEST, FURTHEST)


def _share_at(power: int) -> str:
    """The round share that is nearest to odds of ten to this power."""
    share = 50 if power == 0 else 100 * 10.0**power if power < 0 else 100 - 100 * 10.0**-power
    return f"{share:.{max(0, abs(power) - 2)}f}%"
