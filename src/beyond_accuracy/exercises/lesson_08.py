"""The exercises of lesson 08."""

import numpy as np

from beyond_accuracy.exercises.checker import Code, Question


def favour(probabilities: np.ndarray, k: int, t: float) -> np.ndarray:
    return np.where(probabilities[:, k] >= t, k, probabilities.argmax(axis=1))


EXERCISES = [
    Code(
        favour,
        trials=[
            (np.array([[0.2, 0.1, 0.7], [0.05, 0.05, 0.9]]), 0, 0.1),
            (np.array([[0.6, 0.1, 0.3], [0.1, 0.8, 0.1], [0.5, 0.3, 0.2]]), 2, 0.2),
            (np.array([[0.9, 0.1], [0.6, 0.4]]), 1, 0.3),
        ],
        hint="np.where(condition, a, b) takes a where the condition holds, and b elsewhere. "
        "Column k is probabilities[:, k].",
        mistakes={
            "A probability exactly on the bar counts: use >=, not >.": lambda p, k, t: np.where(
                p[:, k] > t, k, p.argmax(axis=1)
            ),
            "The favoured class is not always 0. Use k.": lambda p, k, t: favour(p, 0, t),
            "That is plain argmax. Class k should win when it reaches t.": lambda p, k, t: p.argmax(
                axis=1
            ),
            "You took row k. The class is a column: probabilities[:, k].": lambda p, k, t: np.where(
                p[k] >= t, k, p.argmax(axis=1)
            ),
        },
    ),
    Question(
        (4 - 1) / 4,
        why="It made 4 mistakes in 100 cases and now makes 1, so three in four have gone.",
        hint="How many mistakes did it make in 100 cases before? How many now?",
        mistakes={
            "That is the gain in accuracy. Compare the numbers of mistakes.": 0.99 - 0.96,
            "That is the share of its mistakes that remains.": 1 / 4,
        },
    ),
    Question(
        "b",
        why="One run inside the usual spread cannot be told from luck, in either direction.",
        hint="Could the usual design have scored 98.3% with another seed?",
        mistakes={
            "The usual design reaches that score on a lucky seed.": "a",
            "That uses the test set to choose, and it is still one seed against another.": "c",
            "That compares one run with the luckiest of five.": "d",
        },
    ),
]
