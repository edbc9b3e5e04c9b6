"""The exercises of lesson 11."""

import numpy as np

from beyond_accuracy.exercises.checker import Code, Question


def brier(truth: np.ndarray, p: np.ndarray) -> float:
    return ((p - truth) ** 2).mean()


def one_bin(truth: np.ndarray, p: np.ndarray, low: float, high: float) -> tuple[float, float]:
    inside = (p >= low) & (p < high)
    return p[inside].mean(), truth[inside].mean()


EXERCISES = [
    Code(
        brier,
        trials=[
            (np.array([1, 0]), np.array([0.8, 0.4])),
            (np.array([0, 0, 1]), np.array([0.1, 0.9, 0.3])),
            (np.array([1, 1, 1, 0]), np.array([0.75, 0.75, 0.75, 0.75])),
        ],
        hint="Subtract, square, and take the mean.",
        mistakes={
            "Square each gap.": lambda y, p: np.abs(p - y).mean(),
            "That counts both classes' gaps. The Brier score counts one.": lambda y, p: (
                2 * brier(y, p)
            ),
            "That is the total. Take the mean.": lambda y, p: brier(y, p) * len(y),
            "Use the probabilities as they are, with no threshold.": lambda y, p: brier(
                y, 1.0 * (p >= 0.5)
            ),
            "p is the probability of class 1, not of class 0.": lambda y, p: brier(1 - y, p),
        },
    ),
    Code(
        one_bin,
        trials=[
            (np.array([0, 0, 1, 1]), np.array([0.1, 0.15, 0.18, 0.9]), 0.0, 0.2),
            (np.array([1, 0, 1, 1]), np.array([0.6, 0.7, 0.75, 0.8]), 0.6, 0.8),
            (np.array([0, 1, 0]), np.array([0.45, 0.42, 0.2]), 0.4, 0.5),
        ],
        hint="(p >= low) & (p < high) is True for the cases in the bin. Keep the brackets.",
        mistakes={
            "A score equal to low is in the bin: use >=.": lambda y, p, a, b: one_bin(
                y, p, a + 1e-9, b
            ),
            "A score equal to high is in the next bin: use <.": lambda y, p, a, b: one_bin(
                y, p, a, b + 1e-9
            ),
            "The mean score comes first.": lambda y, p, a, b: one_bin(y, p, a, b)[::-1],
            "Find the share that is positive, not the share that is right.": lambda y, p, a, b: (
                one_bin((p >= 0.5) == y, p, a, b)
            ),
        },
    ),
    Question(
        "c",
        why="It changes how large the logits are, but neither their order nor their signs.",
        hint="Divide every logit by 4. Does any case overtake another? Does any cross 0?",
        mistakes={
            "ROC AUC depends only on the order, and dividing keeps the order.": "a",
            "A probability of 0.5 is a logit of 0, and dividing moves nothing across 0.": "b",
            "Two of the three depend only on the order and the signs of the logits.": "d",
        },
    ),
]
