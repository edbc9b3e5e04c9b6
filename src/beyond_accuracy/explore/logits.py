"""Three logits as probabilities and as losses (lesson 01)."""

from functools import cache

import numpy as np

from beyond_accuracy.charts.bars import bars, bars_panel
from beyond_accuracy.charts.lines import series
from beyond_accuracy.datasets import SPECIES
from beyond_accuracy.display import percent
from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.controls import slider
from beyond_accuracy.drawing.marks import Area, Dots, Grip, Mark
from beyond_accuracy.drawing.panel import Axis, Panel
from beyond_accuracy.drawing.view import Frame, View
from beyond_accuracy.metrics.probability import cross_entropy, softmax, squared_error


def logits() -> View:
    """Set the three logits for a flower that is really a borealis."""
    target = np.array([1, 0, 0])
    p = np.geomspace(0.001, 1, 80)
    shared, lopsided = np.c_[p, (1 - p) / 2, (1 - p) / 2], np.c_[p, 1 - p, 0 * p]
    # Squared error also depends on how the other two classes split the rest, so it is a band.
    band = np.r_[squared_error(shared, target), squared_error(lopsided, target)[::-1]]
    curves: list[Mark] = [
        series(theme.PLAIN, p, cross_entropy(shared, target), "cross-entropy"),
        Area(np.r_[p, p[::-1]], band, theme.GREY, 0.7, "squared error"),
    ]
    x, y = Axis.share("probability given to borealis"), Axis.of(range(8), "loss")
    panels = [
        bars_panel("The probabilities", list(SPECIES)),
        Panel("The loss, if it really is a borealis", x, y, curves, left=48),
    ]

    sliders = [
        slider(f"{name} logit", np.linspace(-3, 3, 61), start, ".1f")
        for name, start in zip(SPECIES, [0, -1, 1], strict=True)
    ]

    @cache
    def grip(*others: float) -> Grip:
        """The dot goes left and right with the borealis logit."""
        return Grip(sliders[0], softmax([[own, *others] for own in sliders[0].values])[:, 0])

    def draw(*values: float) -> Frame:
        given = softmax(values)
        entropy, squared = cross_entropy(given, target), squared_error(given, target)
        dots: list[Mark] = [
            grip(*values[1:]),
            Dots(given[0], entropy, size=11),
            Dots(given[0], squared, shape="s", size=9, hollow=True),
        ]
        return Frame(
            [bars(given.tolist(), theme.SERIES_COLOURS[:3]), dots],
            f"The true class, borealis, gets {percent(given[0])}. "
            f"Cross-entropy (the dot) is {entropy:.2f}, "
            f"and squared error (the square) is {squared:.2f}.",
        )

    description = (
        "Three probabilities as bars, beside two losses plotted against the first of them."
    )
    return View(description, panels, sliders, draw)
