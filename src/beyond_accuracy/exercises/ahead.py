"""What the checker would say to each answer, worked out ahead for a page that has no Python."""

from math import ceil, floor, isfinite
from typing import Any

from beyond_accuracy.exercises import NO_COMMA
from beyond_accuracy.exercises.judging import PLACES, Verdict, shown
from beyond_accuracy.exercises.questions import LETTERS, NEAR, Question
from beyond_accuracy.exercises.slips import tempting


def verdicts(question: Question) -> dict[str, Any]:
    """Some answers have a verdict of their own. Each kind of the rest has one, with {} for it."""
    answer = question.answer
    if isinstance(answer, str):
        return {"letters": {letter: question.judge(letter) for letter in LETTERS}}

    def for_any_like(number: float) -> Verdict:
        status, message = question.judge(number)
        return Verdict(status, message.replace(shown(number, 7), "{}"))

    special = [answer, *map(float, question.mistakes.values()), *tempting(answer, question.about)]
    roundings = {
        towards(number * 10**places) / 10**places
        for number in filter(isfinite, special)
        for places in range(PLACES[-1] + 1)
        for towards in (floor, ceil)
    }
    near = NEAR * abs(answer)
    return {
        "numbers": [[number, question.judge(number)] for number in sorted(roundings)],
        "near": [answer - near, answer + near, for_any_like(answer + 0.987654321 * near)],
        "whole": for_any_like(987_654_321.0),
        "other": for_any_like(-987_654.321),
        "comma": NO_COMMA,
    }
