"""The ways that people and programs spell one label: `Spam ` and `spam`, `1.0` and `1`."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Mapping

from beyond_accuracy.metrics.inputs import Label, listed

MISSING = re.compile(r"|\?|na|n/a|nan|<na>|null|#n/a|#[a-z/0]+[!?]", re.I)  # "None" is a fine class
NUMBER = re.compile(r"([+-]?\d{1,18})(?:[.,](\d*))?(e[+-]?\d\d?)?", re.I | re.A)
WEKA = re.compile(r"(\d+):(.+)")


def tidy(text: str) -> str:
    """Without stray spaces, invisible marks or quotes."""
    text = " ".join(unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", text)).split())
    return text[1:-1].strip() if len(text) > 1 and text[0] == text[-1] in "'\"" else text


def fault(text: str) -> str | None:
    """Why this cannot be a label, if it cannot."""
    if MISSING.fullmatch(tidy(text)):
        return "the label is missing"
    if isinstance(_value(tidy(text)), float):
        return "that looks like a score, not a label"
    return None


def _value(text: str) -> Label | float:
    if parts := NUMBER.fullmatch(text):
        number = float(text.replace(",", "."))
        if not parts[3] and not (parts[2] or "").strip("0"):
            return int(parts[1])
        return int(number) if number.is_integer() else number
    return {"true": True, "false": False}.get(text.casefold(), text)


class Spellings:
    """The labels of one file. Each class goes by its most common spelling."""

    def __init__(self, times: Mapping[str, int], keep_case: bool) -> None:
        self.keep_case = keep_case
        # Weka writes "2:yes" for its second class, so each number goes with just one name.
        pairs = {parts and parts.groups() for parts in (WEKA.fullmatch(tidy(t)) for t in times)}
        self.weka = None not in pairs and all(
            len({p[i] for p in pairs if p}) == len(pairs) for i in (0, 1)
        )

        groups: dict[object, dict[str, int]] = defaultdict(lambda: defaultdict(int))
        for text, cases in times.items():
            groups[self._key(text)][self._bare(text)] += cases
        usual = {key: max(group, key=lambda t: (group[t], t)) for key, group in groups.items()}
        as_text = any(isinstance(key, str) for key in groups)
        self.labels: dict[object, Label] = {
            key: text if isinstance(key, str) else str(key) if as_text else _value(text)  # type: ignore[misc]
            for key, text in usual.items()
        }

        merged = [
            sorted(group)
            for key, group in groups.items()
            if isinstance(key, str) and len(group) > 1
        ]
        if len(groups) > 2 and (letters := [group for group in merged if len(group[0]) == 1]):
            raise ValueError(
                f"The labels {listed(letters[0])} may be one class or two. Spell them alike or, "
                "if they differ, add --keep-case."
            )
        self.notes = [f"The spellings {listed(group)} were read as one class." for group in merged]

    def label(self, text: str) -> Label:
        """The class that this spells. One that the file lacks comes back as it is."""
        unknown = _value(tidy(text))
        return self.labels.get(self._key(text), text if isinstance(unknown, float) else unknown)

    def _bare(self, text: str) -> str:
        parts = WEKA.fullmatch(tidy(text))
        return parts[2] if parts and self.weka else tidy(text)

    def _key(self, text: str) -> object:
        value = _value(unicodedata.normalize("NFKC", self._bare(text)))
        return value.casefold() if isinstance(value, str) and not self.keep_case else value
