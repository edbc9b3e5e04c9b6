"""Axes with round numbers on them."""

import numpy as np
from numpy.typing import ArrayLike

from beyond_accuracy.drawing.panel import Axis
from beyond_accuracy.metrics.inputs import Array


def round_steps(low: float, high: float, most: int) -> Array:
    """Round numbers that reach from low to high in about `most` even steps, or fewer."""
    least = (high - low or abs(high) or 1) / most
    power = 10.0 ** np.floor(np.log10(least))
    step = next(step for step in power * np.array([1, 2, 5, 10]) if step >= least * (1 - 1e-9))
    first, last = np.floor(low / step + 1e-9), np.ceil(high / step - 1e-9)
    return step * np.arange(first, max(last, first + 1) + 1)


def axis_around(values: ArrayLike, label: str, most: int = 7) -> Axis:
    return Axis.of(round_steps(np.nanmin(values), np.nanmax(values), most).tolist(), label)
