"""Division in which 0 / 0 is simply undefined."""

from typing import Any

import numpy as np

Number = Any  # one number, or an array with one for each threshold or class


def ratio(top: Number, bottom: Number) -> Number:
    """top / bottom, where 0 / 0 is NaN and raises no warning."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return plain(np.divide(top, bottom))


def plain(value: Number) -> Number:
    """A single number as Python's own, so that it prints plainly. An array stays as it is."""
    return value if np.ndim(value) else np.asarray(value).item()
