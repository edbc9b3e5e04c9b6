"""The exercises of lesson 13."""

import numpy as np

from beyond_accuracy.exercises.checker import Code, Question


def total_cost(
    truth: np.ndarray, score: np.ndarray, threshold: float, false_alarm: float, miss: float
) -> float:
    fp = (score[truth == 0] >= threshold).sum()
    fn = (score[truth == 1] < threshold).sum()
    return fp * false_alarm + fn * miss


def for_recall(truth: np.ndarray, score: np.ndarray, floor: float) -> float:
    positives = score[truth == 1]
    return max(t for t in positives if (positives >= t).mean() >= floor)


TRUTH, SCORE = np.array([1, 1, 1, 1, 0, 0, 0]), np.array([0.9, 0.8, 0.6, 0.4, 0.7, 0.6, 0.1])

EXERCISES = [
    Code(
        total_cost,
        trials=[(TRUTH, SCORE, 0.5, 1, 10), (TRUTH, SCORE, 0.6, 5, 2), (TRUTH, SCORE, 0.95, 1, 3)],
        hint="Count the negatives at or above the threshold, and the positives below it.",
        mistakes={
            "The costs are swapped. A false alarm is a flagged negative.": lambda y, s, t, a, b: (
                total_cost(y, s, t, b, a)
            ),
            "A score exactly on the threshold is flagged: use >=, not >.": lambda y, s, t, a, b: (
                total_cost(y, s, t + 1e-9, a, b)
            ),
            "That is the mean cost. Return the total.": lambda y, *rest: (
                total_cost(y, *rest) / len(y)
            ),
        },
    ),
    Code(
        for_recall,
        trials=[
            (TRUTH, SCORE, 0.6),
            (TRUTH, SCORE, 0.5),
            (np.array([1, 0, 1, 1]), np.array([0.5125, 0.9, 0.5125, 0.2]), 0.2),
        ],
        hint="Try each positive's score as the threshold. Take the largest that is good enough.",
        mistakes={
            "That meets the floor, but a higher threshold does too.": lambda y, s, floor: s[
                y == 1
            ].min(),
            "A recall equal to the floor is good enough: use >=.": lambda y, s, floor: for_recall(
                y, s, floor + 1e-9
            ),
            "Recall is a share of the positives, not of all cases.": lambda y, s, floor: for_recall(
                y * 0 + 1, s, floor
            ),
        },
    ),
    Question(
        300 / (300 + 1200),
        why="At 0.2 the two are level: inspecting wastes 0.8 × 300, and waiting loses 0.2 × 1,200.",
        hint="Which of the two is the false alarm? Its cost goes on top of the fraction.",
        mistakes={
            "The costs are swapped: dear misses call for a low threshold.": 1200 / (300 + 1200),
            "Divide by the sum of the two costs.": 300 / 1200,
            "That is for equal costs.": 0.5,
        },
    ),
    Question(
        "c",
        why="The test set has given its one honest answer. A new choice needs new cases.",
        hint="Which of these leave the reported figure untouched by your choices?",
        mistakes={
            "Then the test set has chosen the threshold, and its 90% means nothing.": "a",
            "The interval includes 80% too. Report what you measured.": "b",
            "That is choosing the exam that you happen to pass.": "d",
        },
    ),
]
