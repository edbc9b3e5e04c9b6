"""Beyond Accuracy: the helper package of a course on how to judge a classifier.

Importing it loads NumPy and nothing heavier. The pictures load with `explore`.
"""

from beyond_accuracy.metrics.confusion import Confusion
from beyond_accuracy.metrics.counts import Counts
from beyond_accuracy.metrics.probability import softmax
from beyond_accuracy.metrics.review import Review
from beyond_accuracy.metrics.scores import Scores
from beyond_accuracy.metrics.table import Table
from beyond_accuracy.metrics.uncertainty import wilson

__all__ = ["Confusion", "Counts", "Review", "Scores", "Table", "softmax", "wilson"]
