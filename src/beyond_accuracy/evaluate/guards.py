"""Columns that can be measured, but that do not mean what they were given as."""

import re
from collections.abc import Collection

import numpy as np

from beyond_accuracy.display import listed
from beyond_accuracy.metrics.codings import clash, must_overlap, two_codings
from beyond_accuracy.metrics.inputs import Array
from beyond_accuracy.metrics.labels import Coded, Label, folded
from beyond_accuracy.predictions.errors import NeedsOption

ROUNDING = 1e-3  # how far outside 0 to 1 a probability may lie
NO_ANSWER = re.compile(
    r"un(known|sure|certain|decided|clear)|abst(ain|ention)|other|none|neutral|reject(ed)?"
)


def must_have_answers(score: bool, predicted: bool, confidence: bool) -> None:
    if confidence and not predicted:
        raise NeedsOption("A confidence is in an answer, so use {} too.", predicted=...)
    if confidence and score:
        raise NeedsOption("Use {} or {}, not both.", score=..., confidence=...)
    if not (score or predicted):
        raise NeedsOption(
            "There is nothing to judge. Use {}, {} or both.", score=..., predicted=...
        )


def must_share_a_coding(truth: Coded, answers: Coded, exact_labels: bool) -> None:
    """Two classes and two answers, with one in common, are most often one class spelt two ways."""
    actual, said = truth.classes, answers.classes
    must_overlap(actual, said, "the predictions", len(actual) == len(said) == 1)
    extra = [label for label in said if label not in actual]
    is_renamed = (
        len(actual) == len(said) == 2 and extra and not NO_ANSWER.fullmatch(folded(extra[0]))
    )
    fault = two_codings(truth, answers) if is_renamed else clash(truth, answers)
    if fault and not exact_labels:
        raise NeedsOption(f"{fault} use {{}}.", exact_labels=True)
    for one, other in (actual, said), (said, actual):
        if whole := [label for label in one if label not in other and f"{label}.0" in other]:
            raise ValueError(
                f"One column has {whole[0]} and the other {whole[0]}.0. Write them alike."
            )


def must_not_be_confidence(score: Array, flags: Array) -> None:
    """A score for the positive class is higher for flagged cases. A confidence is high for all."""
    flagged, passed = score[flags], score[~flags]
    if not len(passed) or (len(flagged) and flagged.min() > passed.max()):
        return
    top = 1 if score.max() < 1 + ROUNDING else 100  # it may be in percent
    if top / 2 <= score.min() and score.max() < top + ROUNDING:
        raise NeedsOption(
            "Every score is a half or more, even where the answer is negative, so this looks like "
            "the confidence in each answer. If so, use {} in place of {}. If not, leave out {}.",
            confidence=...,
            score=...,
            predicted=...,
        )


def must_be_classes(by_class: dict[Label, Array], truth: Coded) -> None:
    """A class may have scores but no cases. Unless all add up to 1, make sure it is no id."""
    present = [column for label, column in by_class.items() if label in truth.classes]
    must_overlap(truth.classes, list(by_class), "the scores", may_all_be_wrong=len(by_class) == 1)
    if not present or len(present) == len(by_class) or add_up(list(by_class.values())):
        return
    highest, is_complete = np.max(present, axis=0), len(present) > 1 and add_up(present)
    for label, column in by_class.items():
        counts_up = (column % 1 == 0).all() and (highest % 1).any()
        if label not in truth.classes and (
            is_complete or counts_up or np.mean(column > highest) > 0.5
        ):
            raise ValueError(
                f"{label!r} is not a class of the truth ({listed(truth.classes)}), and does not "
                "look like the score for one. Leave that column out."
            )


def are_probabilities(low: float, high: float) -> bool:
    """Allowing for rounding, unless the scores are so small that it could be all they are."""
    return -min(ROUNDING, high / 100) <= low and high < 1 + ROUNDING


def hold_probabilities(columns: Collection[Array]) -> bool:
    return are_probabilities(min(map(np.min, columns)), max(map(np.max, columns)))


def add_up(columns: list[Array]) -> bool:
    """Whether each case's scores add up to 1, allowing for rounding to two decimal places."""
    slack = min(0.005 * len(columns), 0.1) + 1e-6
    return hold_probabilities(columns) and bool(np.allclose(sum(columns), 1, atol=slack))
