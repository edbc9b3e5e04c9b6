"""Whether two columns of labels name their classes alike. If not, a perfect model looks poor."""

import re
from collections.abc import Sequence

import numpy as np

from beyond_accuracy.display import listed
from beyond_accuracy.metrics.labels import Coded, Label, folded

NO_AND_YES = [[0, 1], [-1, 1], [1, 2]]


def must_overlap(
    truth: Sequence[Label], others: Sequence[Label], whose: str, may_all_be_wrong: bool
) -> None:
    """Refuse labels that are none of the truth's. If they only look different, always do."""
    if set(truth) & set(others):
        return
    if set(map(folded, truth)) & set(map(folded, others)) or not may_all_be_wrong:
        raise ValueError(
            f"The truth has {listed(truth)}, but {whose} are labelled {listed(others)}, with no "
            "label in common. Spell them the same way."
        )


def clash(truth: Coded, answers: Coded) -> str:
    """How two columns that share some labels seem to code the classes differently, if they do."""
    actual, said = set(truth.classes), set(answers.classes)
    unsaid, untrue = actual - said, said - actual
    look_alike = set(map(_bare, unsaid)) & set(map(_bare, untrue))
    both_usual = truth.classes in NO_AND_YES and answers.classes in NO_AND_YES
    if unsaid and (look_alike or both_usual or _off_by_one(truth, answers)):
        return two_codings(truth, answers)
    return ""


def two_codings(truth: Coded, answers: Coded) -> str:
    return (
        f"The truth has {listed(truth.classes)}, but the predictions have "
        f"{listed(answers.classes)}. That looks like two codings of the same classes. "
        "Write them alike or, if every one is a class of its own,"
    )


def _bare(label: Label) -> str:
    """Without leading zeros, or the marks between its words."""
    return re.sub(r"^0+(?=\d)|(?<=[^\W\d_])[-_ ](?=[^\W_])", "", folded(label))


def _off_by_one(truth: Coded, answers: Coded) -> bool:
    """Whether one seems to count its classes from 0 and the other from 1."""
    if {truth.classes[0], answers.classes[0]} != {0, 1} or len(answers.classes) < 3:
        return False
    actual, said = np.array(truth.classes, dtype=int), np.array(answers.classes, dtype=int)
    step, gaps = said[0] - actual[0], said[answers.positions] - actual[truth.positions]
    shifted, as_given = np.sum(gaps == step), np.sum(gaps == 0)
    both_ends = said[-1] - actual[-1] == step  # without that sign, it takes more cases to tell
    return bool(shifted >= as_given if both_ends else shifted > max(20, len(gaps) / 2))
