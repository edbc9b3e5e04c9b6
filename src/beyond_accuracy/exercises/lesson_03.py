"""The exercises of lesson 03."""

import numpy as np

from beyond_accuracy.exercises.checker import Code, Question


def accuracy_of(probabilities: np.ndarray, targets: np.ndarray) -> float:
    return (probabilities.argmax(axis=1) == targets.argmax(axis=1)).mean()


def majority_baseline(truth: np.ndarray) -> float:
    return np.bincount(truth).max() / len(truth)


EXERCISES = [
    Code(
        accuracy_of,
        trials=[
            (np.array([[0.9, 0.1], [0.4, 0.6], [0.2, 0.8]]), np.array([[1, 0], [1, 0], [0, 1]])),
            (np.array([[0.4, 0.3, 0.3], [0.1, 0.2, 0.7]]), np.array([[1, 0, 0], [0, 0, 1]])),
            (np.array([[0.3, 0.7], [0.6, 0.4]]), np.array([[1, 0], [0, 1]])),
        ],
        hint="Take the argmax along each row of both arrays, compare them, and take the mean.",
        mistakes={
            "That is how many are right. Divide by the number of cases.": lambda p, t: (
                accuracy_of(p, t) * len(p)
            ),
            "That is a percentage. Return a share from 0 to 1.": lambda p, t: (
                100 * accuracy_of(p, t)
            ),
            "You looked down the columns. Each case is a row: use axis=1.": lambda p, t: (
                accuracy_of(p.T, t.T)
            ),
            "Without an axis, argmax searches the whole table. Use axis=1.": lambda p, t: (
                p.argmax() == t.argmax()
            ),
            "Compare class numbers, not probabilities: take the argmax first.": lambda p, t: (
                p == t
            ).mean(),
        },
    ),
    Code(
        majority_baseline,
        trials=[(np.array([0, 1, 1, 1]),), (np.array([7, 0, 7, 1, 7]),), (np.array([0, 0, 0, 1]),)],
        hint="np.bincount(truth) counts how often each class number occurs.",
        mistakes={
            "That is chance. Find the share of the commonest class.": lambda y: 1 / len(set(y)),
            "That is the commonest class. Return its share of the cases.": lambda y: np.bincount(
                y
            ).argmax(),
            "That is a count. Divide by the number of cases.": lambda y: np.bincount(y).max(),
            "Class 0 is not always the most common.": lambda y: (y == 0).mean(),
        },
    ),
    Question(
        "c",
        why="The whole difference is one flower, and another 23 could easily reverse it.",
        hint="How many flowers does the difference rest on?",
        mistakes={
            "Those 4 points are a single flower. On new flowers, it could go either way.": "a",
            "A model that errs once in 30 would still get 23 of 23 nearly half the time.": "b",
            "Too little evidence of a difference is not evidence that there is none.": "d",
        },
    ),
]
