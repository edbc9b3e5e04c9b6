"""The exercises of lesson 07."""

import numpy as np

from beyond_accuracy.exercises.checker import Code, Question
from beyond_accuracy.metrics.counts import Counts


def balanced_accuracy(truth: np.ndarray, predicted: np.ndarray) -> float:
    recalls = [(predicted[truth == label] == label).mean() for label in np.unique(truth)]
    return sum(recalls) / len(recalls)


DETECTOR = Counts(tp=10, fp=0, fn=30, tn=1960)

EXERCISES = [
    Code(
        balanced_accuracy,
        trials=[
            (np.array([0, 0, 0, 0, 1, 1]), np.array([0, 0, 0, 0, 0, 1])),
            (np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1])),
            (np.array([0, 1, 1, 1]), np.array([1, 1, 1, 1])),
            (np.array([0, 0, 1, 1]), np.array([0, 2, 1, 1])),
            (np.array(["a", "a", "a", "b", "c"]), np.array(["a", "a", "b", "b", "c"])),
        ],
        hint="Loop over np.unique(truth). For each label, predicted[truth == label] is what its "
        "cases were called.",
        mistakes={
            "That is plain accuracy. Find each class's recall first.": lambda y, p: (y == p).mean(),
            "You averaged precisions. Recall starts from the cases that really are that class.": (
                lambda y, p: np.mean([((y == k) & (p == k)).sum() / (p == k).sum() for k in set(y)])
            ),
            "Loop over the classes in truth. One that is never predicted has a recall of 0.": (
                lambda y, p: np.mean([((y == k) & (p == k)).sum() / (y == k).sum() for k in set(p)])
            ),
            "There are not always two classes. Divide by how many there are.": lambda y, p: (
                balanced_accuracy(y, p) * len(set(y)) / 2
            ),
        },
    ),
    Question(
        DETECTOR.recall,
        why="It makes 30 mistakes. None is a false alarm, so it misses 30 of the 40 cracked parts.",
        hint="How many mistakes is 1.5% of 2,000? If none is a false alarm, what are they?",
        mistakes={
            "That is the share that it misses. Recall is the share found.": 1 - DETECTOR.recall,
            "That is how many it finds. Divide by the number of cracked parts.": DETECTOR.tp,
            "That is its accuracy, which is mostly about the sound parts.": DETECTOR.accuracy,
            "That is its precision: with no false alarms, every flag is right.": DETECTOR.precision,
        },
    ),
    Question(
        "c",
        why="B misses 1 patient in 20, where A misses 15 in 20. Its lower accuracy is mostly "
        "cheap false alarms.",
        hint="Picture 4,000 patients, of whom 20 are ill. How many does each screen send home?",
        mistakes={
            "A is barely above the baseline, and it misses three patients in four.": "a",
            "Doing nothing finds nobody. Its score shows that accuracy is the wrong guide.": "b",
        },
    ),
]
