"""How far a measured share may lie from the true one."""

import numpy as np
from numpy.typing import ArrayLike

from beyond_accuracy.metrics import inputs
from beyond_accuracy.metrics.counts import Number, plain, ratio

Z = 1.959963984540054  # 95% of a normal distribution lies within Z standard deviations


def wilson(successes: ArrayLike, n: ArrayLike) -> tuple[Number, Number]:
    """Wilson's 95% interval for a share, as (low, high). With no cases, both are NaN."""
    k, total = inputs.amounts(successes, "successes"), inputs.amounts(n, "n")
    if (k % 1).any() or (total % 1).any():
        raise ValueError("An interval needs whole counts of real cases, as in wilson(21, 22).")
    if (k > total).any():
        raise ValueError("successes cannot be more than n. For 21 of 22, write wilson(21, 22).")
    share = ratio(k, total)
    centre = (k + Z**2 / 2) / (total + Z**2)
    reach = Z * np.sqrt(k * (1 - share) + Z**2 / 4) / (total + Z**2)
    low = np.where(share == 0, 0, centre - reach)  # exactly, whatever the rounding
    high = np.where(share == 1, 1, centre + reach)
    return plain(low), plain(high)
