"""The ways that people and programs spell one label: `Spam ` and `spam`, `1.0` and `1`."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping

import numpy as np

from beyond_accuracy.display import listed
from beyond_accuracy.metrics.inputs import marks_missing
from beyond_accuracy.metrics.labels import Coded, Label, folded, in_order, tidy
from beyond_accuracy.predictions.errors import NeedsOption

RULER = re.compile(r":?-{3,}:?|={3,}|\.{2,}")
NUMBER = re.compile(r"([+-]?(?:0|[1-9]\d{0,17}))(?:[.,](\d*))?(e[+-]\d\d?)?", re.I | re.A)
ANY_NUMBER = re.compile(r"\*?[-+−]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)? ?%?", re.I)
WEKA = re.compile(r"(\d+):(.+)")


def is_number(text: str) -> bool:
    return len(text) < 100 and bool(ANY_NUMBER.fullmatch(tidy(text)))


def kinds_of_letter(text: str) -> set[str]:
    """The kinds that it has, in Unicode's terms, besides small letters and spaces."""
    return set(map(unicodedata.category, text)) - {"Ll", "Zs"}


def doubt(text: str, in_a_file: bool) -> str | None:
    """Why this is unlikely to be a label, if it is. In a file, a number is text like any other."""
    if marks_missing(tidy(text)):
        return "that marks a missing label"
    if in_a_file and isinstance(_value(tidy(text)), float):
        return "that looks like a score, not a label"
    return "that is a ruled line" if in_a_file and RULER.fullmatch(tidy(text)) else None


def _are_wekas(texts: Iterable[str]) -> bool:
    """Weka writes "2:yes" for its second class. Times and ratios, such as 16:9, are not that."""
    found = [WEKA.fullmatch(tidy(text)) for text in texts]
    pairs = {(int(parts[1]), parts[2]) for parts in found if parts}
    numbers, names = {number for number, _ in pairs}, {name for _, name in pairs}
    plausible = numbers == set(range(1, len(pairs) + 1)) or not any(map(str.isdigit, names))
    return all(found) and len(numbers) == len(names) == len(pairs) and plausible


def _value(text: str) -> Label | float:
    if parts := NUMBER.fullmatch(text):
        number = float(text.replace(",", "."))
        if not parts[3] and not (parts[2] or "").strip("0"):
            return int(parts[1])
        return int(number) if number.is_integer() else number
    return {"true": True, "false": False}.get(text.casefold(), text)


class Spellings:
    """Each class goes by its most common spelling. A file's is tidied, and may be a number."""

    def __init__(self, times: Mapping[str, int], exact: bool, in_a_file: bool) -> None:
        self.exact, self.in_a_file = exact, in_a_file
        self.weka = not exact and _are_wekas(times)
        groups: dict[object, Counter[str]] = defaultdict(Counter)
        for text, cases in times.items():
            groups[self._key(text)][self._bare(text) if in_a_file else text] += cases
        usual = {key: max(group, key=lambda t: (group[t], t)) for key, group in groups.items()}
        as_text = any(isinstance(key, str) for key in groups)
        self._classes: dict[object, Label] = dict(usual)
        for key, text in usual.items():
            if in_a_file and not isinstance(key, str):  # a number, or true or false
                self._classes[key] = str(key) if as_text else _value(text)  # type: ignore[assignment]
        self.classes = list(self._classes.values())

        merged = [sorted(g) for key, g in groups.items() if isinstance(key, str) and len(g) > 1]
        unclear = [group for group in merged if len(group[0]) == 1 and len(groups) > 2]
        unclear += [[usual[k], usual[f"{k}."]] for k in usual if f"{k}." in usual and not exact]
        if unclear:
            raise NeedsOption(
                f"The labels {listed(unclear[0])} may be one class or two. Spell them alike or, "
                "if they differ, use {}.",
                exact_labels=True,
            )
        self.notes = [f"The spellings {listed(group)} were read as one class." for group in merged]

    def knows(self, text: str) -> bool:
        return self._key(text) in self._classes

    def label(self, text: str) -> Label:
        """The class that this spells. One that is not among them comes back as it is."""
        unknown = _value(tidy(text)) if self.in_a_file else text
        return self._classes.get(self._key(text), text if isinstance(unknown, float) else unknown)

    def merged(self, column: Coded) -> Coded:
        """A column of spellings, as one of classes."""
        spelt = Coded([self.label(str(text)) for text in column.classes], column.positions)
        classes = in_order(list(dict.fromkeys(spelt.classes)), "the labels")
        return Coded(classes, spelt.among(classes))

    def _bare(self, text: str) -> str:
        parts = WEKA.fullmatch(tidy(text))
        return parts[2] if parts and self.weka else tidy(text)

    def _key(self, text: str) -> object:
        if self.exact:
            return {"0": 0, "1": 1}.get(tidy(text), tidy(text)) if self.in_a_file else text
        return _value(folded(self._bare(text)))


def check_labels(
    column: Coded, where: Callable[[int], str], positive: Label | None, exact: bool, in_a_file: bool
) -> None:
    """Refuse the first case whose label is missing or doubtful. `where` quotes a case."""
    named = "" if positive is None else folded(positive)
    texts = list(map(str, column.classes))
    doubts = [
        None if tidy(text) and (exact or folded(text) == named) else doubt(text, in_a_file)
        for text in texts
    ]
    if (
        "-" in texts
        and not exact
        and named != "-"
        and sum(map(is_number, texts)) == len(texts) - 1 > 0
    ):
        doubts[texts.index("-")] = "among numbers, that marks a missing label"
    if any(doubts):
        case = int(np.array(list(map(bool, doubts)))[column.positions].argmax())
        i = column.positions[case]
        if not tidy(texts[i]):
            raise ValueError(f"{where(case)}: the label is missing.")
        raise NeedsOption(
            f"{where(case)}: {doubts[i]} (if it is a class, use {{}}).", exact_labels=True
        )
