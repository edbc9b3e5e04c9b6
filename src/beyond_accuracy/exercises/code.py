"""An exercise that asks for a function, and how that function is tried."""

import inspect
import io
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations
from typing import Any

import numpy as np

from beyond_accuracy.exercises.dice import Dice
from beyond_accuracy.exercises.judging import PLACES, Verdict, agrees, shown, told_apart
from beyond_accuracy.exercises.slips import common_slip
from beyond_accuracy.metrics.counts import Counts
from beyond_accuracy.metrics.scores import Scores

Function = Callable[..., Any]
Trial = tuple[Any, ...]  # the arguments of one call

SIZES, SEEDS = [2, 3, 4, 5, 6, 7, 9, 12, 40], 16


@dataclass(frozen=True)
class Code:
    """The function is tried on some readable trials, and then on many that are drawn."""

    answer: Function
    trials: Sequence[Trial]
    draw: Callable[[Dice], Trial] | None
    hint: str
    mistakes: Mapping[str, Function]  # from a message to a function that makes that mistake
    about: Callable[..., Counts | Scores] | None = None  # to tell when it gives another metric
    slack: float = 1e-4  # for sound methods that differ a little, as 1.96 does from 1.95996
    places: Sequence[int] = PLACES

    @property
    def solution(self) -> str:
        return inspect.getsource(self.answer).strip()

    @cached_property
    def _trials(self) -> list[Trial]:
        dice = (Dice(size, seed) for size in SIZES for seed in range(SEEDS))
        return [*self.trials, *(map(self.draw, dice) if self.draw else [])]

    def judge(self, attempt: Any) -> Verdict:
        if not callable(attempt):
            name = self.answer.__name__
            return Verdict("Not yet", f"Pass the function itself: {name}, not {name}(...).")
        got, wanted = self._results(attempt), self._results(self.answer)
        if all(value is ... for value in got):
            return Verdict("Not answered", "Write the function so that it returns its result.")
        wrong = [i for i in range(len(got)) if not self._agrees(got[i], wanted[i])]
        if not wrong:
            return Verdict("Correct", f"Your function was right in all {len(got)} trials.")

        i = min(wrong, key=lambda i: (i >= len(self.trials), len(shown(self._trials[i]))))
        trial = self._trials[i]
        _result(attempt, trial)  # once more, aloud, for a learner who prints to find a fault
        given = ", ".join(f"{n} = {shown(v)}" for n, v in zip(self._names, trial, strict=True))
        right, yours = told_apart(wanted[i], got[i])
        yours = f"raised {yours}" if isinstance(got[i], Exception) else f"was {yours}"
        example = f"With {given}, the result should be {right}, but yours {yours:.300}."
        about = [self.about(*trial) for trial in self._trials] if self.about else []
        slip = (
            self._first_match(self.mistakes, got)
            or common_slip(got, wanted, about, self.slack)
            or self._misread_argument(attempt, got, wanted)
            or self._first_match(self._swaps(), got)
        )
        return Verdict("Not yet", f"{slip} {example}" if slip else example)

    @property
    def _names(self) -> list[str]:
        return list(inspect.signature(self.answer).parameters)

    def _agrees(self, got: Any, wanted: Any) -> bool:
        return agrees(got, wanted, self.slack, self.places)

    def _results(self, function: Function) -> list[Any]:
        with redirect_stdout(io.StringIO()):
            return [_result(function, trial) for trial in self._trials]

    def _gives(self, function: Function, results: Sequence[Any]) -> bool:
        if all(isinstance(value, Exception) for value in results):
            return False  # unrelated mistakes raise the same errors
        return all(map(self._agrees, results, self._results(function)))

    def _first_match(self, mistakes: Mapping[str, Function], got: Sequence[Any]) -> str | None:
        return next((message for message, slip in mistakes.items() if self._gives(slip, got)), None)

    def _swaps(self) -> dict[str, Function]:
        def swapped(i: int, j: int, *given: Any) -> Any:
            return self.answer(*(given[{i: j, j: i}.get(k, k)] for k in range(len(given))))

        return {
            f"That is the result with {a} and {b} the other way round.": partial(swapped, i, j)
            for (i, a), (j, b) in combinations(enumerate(self._names), 2)
        }

    def _misread_argument(
        self, attempt: Function, got: Sequence[Any], wanted: Sequence[Any]
    ) -> str | None:
        for i, name in enumerate(self._names):
            yours, right = (_changing(f, i, lambda _: _Unusable()) for f in (attempt, self.answer))
            if self._gives(yours, got) and not self._gives(right, wanted):
                return f"Your function never uses the {name} that is passed in."
            is_binary = all(shown(t[i]).strip("[01, ]") == "" for t in self._trials)
            if is_binary and self._gives(_changing(attempt, i, lambda a: a == 1), wanted):
                return f"{name} holds 0 and 1. To pick cases, write {name} == 1 or {name} == 0."
        return None


class _Unusable:
    """Passed in place of an argument, it makes any function that uses that argument fail."""

    def __eq__(self, other: object) -> bool:
        raise TypeError


def _changing(function: Function, i: int, change: Callable[[Any], Any]) -> Function:
    return lambda *given: function(*given[:i], change(given[i]), *given[i + 1 :])


def _result(function: Function, trial: Trial) -> Any:
    """What the function returns, or raises."""
    try:
        with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            return function(*deepcopy(trial))
    except Exception as error:
        return error
