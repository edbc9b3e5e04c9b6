"""The exercises of lesson 10."""

import numpy as np

from beyond_accuracy.exercises.checker import Code, Question
from beyond_accuracy.metrics.uncertainty import cases_needed, wilson


def recall_interval(tp: int, fp: int, fn: int, tn: int) -> tuple[float, float]:
    return wilson(tp, tp + fn)


def disagreements(truth: np.ndarray, first: np.ndarray, second: np.ndarray) -> tuple[int, int]:
    a, b = first == truth, second == truth
    return (a & ~b).sum(), (b & ~a).sum()


ILL = cases_needed(claim=0.8, expected=0.9)

EXERCISES = [
    Code(
        recall_interval,
        trials=[(18, 12, 2, 68), (10, 0, 0, 12), (3, 2, 1, 4)],
        hint="Recall is a count out of a count. Which two? Pass them to wilson.",
        mistakes={
            "That is the interval for precision. Recall rests on TP + FN.": lambda tp, fp, fn, tn: (
                wilson(tp, tp + fp)
            ),
            "Recall rests on the positives alone, not on all cases.": lambda *c: wilson(
                c[0], sum(c)
            ),
            "That is the interval for accuracy.": lambda tp, fp, fn, tn: wilson(
                tp + tn, tp + fp + fn + tn
            ),
        },
    ),
    Code(
        disagreements,
        trials=[
            (np.array([1, 1, 0, 0, 1]), np.array([1, 1, 0, 1, 1]), np.array([0, 0, 0, 0, 1])),
            (np.array([0, 1, 2]), np.array([1, 1, 2]), np.array([2, 1, 0])),
            (np.array(["a", "b", "b"]), np.array(["b", "a", "b"]), np.array(["a", "b", "b"])),
        ],
        hint="Mark each model first: first == truth. Then combine the marks with & and ~.",
        mistakes={
            "The first model's number comes first.": lambda y, a, b: disagreements(y, b, a),
            "Those are all of each model's right answers. Leave out the shared ones.": (
                lambda y, a, b: (sum(a == y), sum(b == y))
            ),
            "Two models can differ and both be wrong. Such a case counts for neither.": (
                lambda y, a, b: (sum((a != b) & (a == y)), sum((a != b) & (a != y)))
            ),
        },
    ),
    Question(
        50 * ILL,
        why=f"The claim needs {ILL} ill patients, and it takes about 50 patients to find each.",
        hint="cases_needed(0.8, expected=0.9) counts the cases that recall rests on. Who are they?",
        mistakes={
            "That is how many ill patients it needs. Only 1 in 50 is ill.": ILL,
            "Those are the healthy ones. Add the ill.": 49 * ILL,
        },
    ),
    Question(
        "d",
        why="A fair coin splits seven tosses at least that unevenly 45% of the time.",
        hint="What does a p-value measure? What does it not measure?",
        mistakes={
            "Five heads and two tails would not make you suspect a coin.": "a",
            "Failing to show a difference is not showing that there is none.": "b",
            "It is the chance of such a split if they are equal, which is another thing.": "c",
        },
    ),
]
