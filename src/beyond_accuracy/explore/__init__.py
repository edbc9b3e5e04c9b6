"""The live views. Make one the last line of a notebook cell, and move its controls."""

from beyond_accuracy.explore.calibration import temperature
from beyond_accuracy.explore.decision import decide
from beyond_accuracy.explore.digits import confidence_cut, digit_matrix
from beyond_accuracy.explore.explorer import threshold
from beyond_accuracy.explore.outputs import logits, regions
from beyond_accuracy.explore.population import prevalence
from beyond_accuracy.explore.ranking import two_curves
from beyond_accuracy.explore.sampling import intervals
from beyond_accuracy.explore.training import replay, workbench
from beyond_accuracy.explore.trap import rarity

__all__ = [
    "confidence_cut",
    "decide",
    "digit_matrix",
    "intervals",
    "logits",
    "prevalence",
    "rarity",
    "regions",
    "replay",
    "temperature",
    "threshold",
    "two_curves",
    "workbench",
]
