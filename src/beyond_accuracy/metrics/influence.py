"""How much each case moves a metric of the ranking, if it is counted a little more than once.

That gives the metric's variance, and how much of their luck two models on the same cases share.
Each function takes the two classes' sorted scores, and gives an array for each class.
"""

import numpy as np

from beyond_accuracy.metrics.inputs import Array


def on_roc_auc(positives: Array, negatives: Array) -> tuple[Array, Array]:
    """DeLong's: the share of the other class that a case is on the right side of, less the mean."""
    below, level = negatives.searchsorted(positives), negatives.searchsorted(positives, "right")
    wins = (below + level) / (2 * len(negatives))  # a tie counts half
    losses = _running_total(np.concatenate([below, level]), len(negatives)) / (2 * len(positives))
    return (wins - wins.mean()) / len(positives), (losses.mean() - losses) / len(negatives)


def on_average_precision(positives: Array, negatives: Array) -> tuple[Array, Array]:
    """A case changes the precision at each positive that it is level with or above."""
    first_level, below = positives.searchsorted(positives), negatives.searchsorted(positives)
    tp, fp = len(positives) - first_level, len(negatives) - below
    precision = tp / (tp + fp)
    raises = _running_total(first_level, len(positives), (1 - precision) / (tp + fp))
    lowers = _running_total(below, len(negatives), precision / (tp + fp))
    return (precision - precision.mean() + raises) / len(positives), -lowers / len(positives)


INFLUENCES = {"roc_auc": on_roc_auc, "average_precision": on_average_precision}


def _running_total(places: Array, size: int, amounts: Array | None = None) -> Array:
    """For each place up to `size`, the sum of the amounts at that place or before it."""
    return np.bincount(places, amounts, size + 1)[:size].cumsum()
