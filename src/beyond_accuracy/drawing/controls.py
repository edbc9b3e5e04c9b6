"""What a learner can set in a view. Every control has a finite list of named values."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import isclose
from numbers import Real
from typing import Any, Literal

from beyond_accuracy.display import listed


@dataclass(frozen=True)
class Control:
    label: str
    options: Mapping[str, Any]  # from what the learner reads to what the view is given
    start: str
    kind: Literal["slider", "choice", "commit"] = "slider"

    @property
    def value(self) -> Any:
        return self.options[self.start]

    @cached_property
    def values(self) -> list[Any]:
        return list(self.options.values())

    @property
    def index(self) -> int:
        """Of the option at which it starts."""
        return list(self.options).index(self.start)

    @property
    def name(self) -> str:
        """The label as a keyword: "petal length" is `petal_length`."""
        return "_".join(re.findall(r"\w+", self.label.lower()))

    def find(self, wanted: Any) -> Any:
        """The value of an option that is given by its text, or by its value."""
        for text, value in self.options.items():
            both_numbers = isinstance(wanted, Real) and isinstance(value, Real)
            if isclose(wanted, value, rel_tol=1e-12) if both_numbers else wanted in (text, value):
                return value
        texts = list(self.options)
        some = listed(texts, 20) if len(texts) <= 20 else f"{listed(texts[:3])}, ... {texts[-1]!r}"
        raise ValueError(f"{self.name} cannot be set to {wanted!r}. Its settings are {some}.")


def slider(label: str, values: Iterable[float], start: float, form: str = ".0f") -> Control:
    """A slider over numbers. Each is rounded as it is shown, so 0.30 is not 0.30000000000000004."""
    texts = [format(value, f"z{form}") for value in sorted([*values, start])]
    options = {text: float(text) if "." in text else int(text) for text in texts}
    return Control(label, options, format(start, f"z{form}"))


def choice(label: str, options: Mapping[str, Any]) -> Control:
    """A row of radio buttons, with the first one chosen."""
    return Control(label, options, next(iter(options)), "choice")


def commit(label: str) -> Control:
    """A button that can be pressed once. It locks the view's other controls where they are."""
    return Control(label, {"no": False, "yes": True}, "no", "commit")
