"""The exercises of lesson 14."""

import numpy as np

from beyond_accuracy.exercises.checker import Code, Question
from beyond_accuracy.metrics import choose
from beyond_accuracy.metrics.scores import Scores


def overall_precision(batches: list[tuple[int, int, int, int]]) -> float:
    tp, fp, _fn, _tn = np.sum(batches, axis=0)
    return tp / (tp + fp)


def honest_result(validation: Scores, test: Scores, floor: float) -> tuple[float, float]:
    counts = test.at(choose.by_recall(validation, floor)).at_prevalence(0.01)
    return counts.precision, counts.recall


FIRST = Scores([1, 1, 1, 1, 0, 0, 0], [0.9, 0.7, 0.45, 0.3, 0.6, 0.2, 0.1])
SECOND = Scores([1, 1, 1, 0, 0, 0, 0], [0.8, 0.55, 0.25, 0.75, 0.4, 0.35, 0.1])

EXERCISES = [
    Code(
        overall_precision,
        trials=[
            ([(2, 0, 1, 7), (4, 4, 0, 2)],),
            ([(1, 3, 2, 4)],),
            ([(5, 1, 3, 1), (1, 1, 0, 8), (0, 2, 4, 4)],),
        ],
        hint="Add up the counts first, and divide once.",
        mistakes={
            "That is the mean of the batches' precisions. Add up the counts first.": lambda b: (
                np.mean([overall_precision([batch]) for batch in b])
            ),
            "That is recall. Precision divides by TP + FP.": lambda b: overall_precision(
                [(tp, fn, fp, tn) for tp, fp, fn, tn in b]
            ),
        },
    ),
    Code(
        honest_result,
        trials=[(FIRST, SECOND, 0.75), (FIRST, SECOND, 1.0), (SECOND, FIRST, 0.3)],
        hint="Choose on validation, count on test, and then use at_prevalence.",
        mistakes={
            "You chose the threshold on the test set.": lambda v, t, f: honest_result(t, t, f),
            "Those are the validation figures. Report the test's.": lambda v, t, f: honest_result(
                v, v, f
            ),
            "That is the study's precision. Move it to the clinic's prevalence.": lambda v, t, f: (
                (counts := t.at(choose.by_recall(v, f))).precision,
                counts.recall,
            ),
            "The precision comes first.": lambda v, t, f: honest_result(v, t, f)[::-1],
        },
    ),
    Question(
        "b",
        why="It ranks very well, but backwards. Find out why before you turn it round.",
        hint="What ROC AUC does a model that knows nothing get?",
        mistakes={
            "Knowing nothing gives about 0.5. To be this wrong takes knowledge.": "a",
            "Logits have the same order as their probabilities, so the same ROC AUC.": "c",
            "ROC AUC does not depend on the prevalence.": "d",
        },
    ),
]
