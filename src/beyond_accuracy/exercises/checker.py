"""The two kinds of exercise, and how an answer to each is judged."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Literal, NamedTuple

import numpy as np

from beyond_accuracy.metrics.scores import Scores

Function = Callable[..., Any]


class Verdict(NamedTuple):
    status: Literal["Correct", "Not yet", "Not answered"]
    message: str


@dataclass(frozen=True)
class Code:
    """Write a function. It is tried on each of the trials, and so is each known mistake."""

    answer: Function
    trials: Sequence[tuple[Any, ...]]
    hint: str
    mistakes: Mapping[str, Any]  # from a message to a function that makes that mistake

    @property
    def solution(self) -> str:
        return inspect.getsource(self.answer).strip()

    def judge(self, attempt: Any) -> Verdict:
        if not callable(attempt):
            name = self.answer.__name__
            return Verdict("Not yet", f"Pass the function itself: {name}, not {name}(...).")
        got, wanted = self._try(attempt), self._try(self.answer)
        if all(value is None or value is ... for value in got):
            return Verdict("Not answered", "Write the function so that it returns its result.")
        wrong = [i for i, value in enumerate(got) if not same(value, wanted[i])]
        if not wrong:
            return Verdict(
                "Correct", f"Your function gave the right result in all {len(got)} trials."
            )

        i = wrong[0]
        names = inspect.signature(self.answer).parameters
        given = ", ".join(f"{n} = {_shown(v)}" for n, v in zip(names, self.trials[i], strict=True))
        detail = f"With {given}, the result should be {_shown(wanted[i])}, but yours "
        detail += (
            f"raised {got[i]!r}." if isinstance(got[i], Exception) else f"was {_shown(got[i])}."
        )
        for message, mistake in self.mistakes.items():
            if all(map(same, got, self._try(mistake))):
                return Verdict("Not yet", f"{message} {detail}")
        return Verdict("Not yet", _common_slip(got[i], wanted[i]) + detail)

    def _try(self, function: Function) -> list[Any]:
        """What the function returns, or raises, in each trial."""
        results = []
        for arguments in self.trials:
            try:
                with np.errstate(all="ignore"):
                    results.append(function(*deepcopy(arguments)))
            except Exception as error:
                results.append(error)
        return results


@dataclass(frozen=True)
class Question:
    """Pick a letter, or work out a number."""

    answer: str | float
    why: str
    hint: str
    mistakes: Mapping[str, str | float]  # from a message to the answer that earns it

    @property
    def solution(self) -> str:
        return f"{_shown(self.answer)}. {self.why}"

    def judge(self, attempt: Any) -> Verdict:
        if attempt is None or attempt is ...:
            return Verdict("Not answered", "Put your answer in place of the three dots.")
        if self._means(attempt, self.answer):
            return Verdict("Correct", self.why)
        for message, mistake in self.mistakes.items():
            if self._means(attempt, mistake):
                return Verdict("Not yet", message)
        if isinstance(self.answer, str):
            letters = ", ".join(sorted(map(repr, [self.answer, *self.mistakes.values()])))
            return Verdict("Not yet", f"Answer with one of the letters {letters}, in quotes.")
        if not isinstance(attempt, Real):
            return Verdict("Not yet", "Answer with a number, without quotes.")
        if self._means(attempt / 100, self.answer):
            return Verdict("Not yet", "That is a percentage. Divide it by 100 for the share.")
        return Verdict("Not yet", f"It is not {_shown(attempt)}. The hint shows where to start.")

    @staticmethod
    def _means(attempt: Any, answer: str | float) -> bool:
        if isinstance(answer, str):
            return isinstance(attempt, str) and attempt.strip(" ().").lower() == answer
        return isinstance(attempt, Real) and abs(float(attempt) - answer) <= 0.0051


Exercise = Code | Question


def _common_slip(got: Any, wanted: Any) -> str:
    """Advice for slips that any exercise can meet."""
    if isinstance(got, Exception) and re.search("truth value|bitwise_and", str(got)):
        return (
            "`if`, `and` and `not` cannot handle a whole array. Compare arrays directly, and "
            "join comparisons with &, each in its own brackets. "
        )
    if isinstance(got, np.ndarray) and got.ndim and isinstance(wanted, Real):
        return "Return one number, not an array: is a sum or a mean missing? "
    if isinstance(got, Integral) and isinstance(wanted, float) and int(got) > 1 >= wanted:
        return "That looks like a count. Divide it to get a share. "
    if isinstance(got, float) and isinstance(wanted, float) and got == round(wanted, 3):
        return "Return it without rounding. "
    return ""


def same(a: Any, b: Any) -> bool:
    """Whether two results agree, apart from rounding and from being a list, tuple or array."""
    if isinstance(a, Exception) or isinstance(b, Exception):
        return type(a) is type(b)
    try:
        a, b = np.asarray(a), np.asarray(b)
    except ValueError:
        return False
    if a.dtype.kind in "biuf" and b.dtype.kind in "biuf":
        return a.shape == b.shape and np.allclose(a, b, rtol=1e-6, atol=1e-9, equal_nan=True)
    return bool(a.tolist() == b.tolist())


def _shown(value: Any) -> str:
    if isinstance(value, Scores):
        return f"Scores({_shown(value.truth * 1)}, {_shown(value.score)})"
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_shown, value))}]"
    return f"{value:.4g}" if isinstance(value, float) else repr(value)
