"""Lines on the wrong side of the count: a case that was skipped, or a total that was counted."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NoReturn

import numpy as np

from beyond_accuracy.metrics.inputs import marks_missing
from beyond_accuracy.metrics.labels import Coded, folded, tidy
from beyond_accuracy.predictions.errors import NeedsOption
from beyond_accuracy.predictions.header import is_numbered, rows_of
from beyond_accuracy.predictions.labels import Spellings, is_number
from beyond_accuracy.predictions.lines import Lines

SUMS = re.compile(r"(grand |sub-?)?totals?|sum|mean|average|avg|overall|summe|gesamt|somme|suma")
COLUMN_TYPES = {"discrete", "continuous", "class", "meta"}  # Orange writes them under its header
RARE = 2  # a line that is not a case seldom has the truth of more lines than this


@dataclass
class Strays:
    rows: Lines
    labels: list[int]  # the columns that hold them, with the truth first
    scores: list[int]
    spellings: Spellings
    truth: Coded

    def check(self) -> None:
        self._check_above()
        if self.rows.cases < self.rows.lines:
            self._check_joined()
        if not self.spellings.exact:
            self._check_below()

    def _check_above(self) -> None:
        """What is left out as a title or a header must not look like a case."""
        header, place = self.rows.header, self.rows.place
        for line, row in header.above:
            if self._could_be_a_case(row):
                raise ValueError(
                    f"{place} {line} looks like a case, {self._shown(row)}, but the header is on "
                    f"line {header.line}. Put a header first, with only titles above it."
                )
        names = header.names
        if self._could_be_a_case(names) and not (
            is_numbered(names) and (self.scores or "" in names)
        ):
            known = all(self.spellings.knows(names[i]) for i in self.labels)
            if known or any("." in names[i] for i in self.scores):
                raise ValueError(
                    f"{place} {header.line} looks like a case, {self._shown(names)}, and not like "
                    "a header. Give the file a header, with names that are not classes."
                )
        if header.above:
            (first, row), last = header.above[0], header.above[-1][0]
            more = f" So was the rest, down to line {last}." * (last > first)
            self.rows.notes += [
                f"{place} {first} was skipped as a title: {self._shown(row)}.{more}"
            ]

    def _could_be_a_case(self, row: Sequence[str]) -> bool:
        """It has numbers for scores, and labels that are classes or are written just like them."""
        if len(row) <= max(self.labels + self.scores):
            return False
        labels = [tidy(row[i]) for i in self.labels]
        if not (all(labels) and all(is_number(row[i]) for i in self.scores)):
            return False
        has_all_classes = len(self.scores) == len(self.labels) == 1 and len(self.truth.classes) > 1
        shapes = set() if has_all_classes else set(map(_shape, self.spellings.classes))
        return any(map(self.spellings.knows, labels)) or set(map(_shape, labels)) <= shapes

    def _check_joined(self) -> None:
        """A quoted value may span lines, but not lines that are cases in their own right."""
        separator = self.rows.separator
        for line, row in self.rows.numbered():
            lines = separator.join(row).split("\n")
            split = [text.split(separator) for text in lines] if len(lines) > 1 else []
            cases = [cells for cells in split if self._could_be_a_case(cells)]
            if sum(bool(self.scores) or self.spellings.knows(c[self.labels[0]]) for c in cases) > 1:
                raise ValueError(
                    f"{self.rows.place} {line} opens a quote that swallows the next "
                    f"{len(lines) - 1} of the rows: {lines[0]!r:.60}. Remove it, or close it."
                )

    def _check_below(self) -> None:
        """Look at the last line, and at each whose truth is rare."""
        cases = self.rows.cases
        times = np.bincount(self.truth.positions)
        rare = np.flatnonzero(times <= RARE)
        odd = set(np.flatnonzero(np.isin(self.truth.positions, rare)).tolist())
        usual = [row for _, row in islice(self.rows.numbered(), 50)]
        for case, (line, row) in enumerate(islice(self.rows.numbered(), max(odd, default=-1) + 1)):
            if case in odd and self._is_not_a_case(row, usual, case == cases - 1):
                self._refuse(f"{self.rows.place} {line}", row)
        _, last = next(rows_of(iter([self.rows.last_line]), self.rows.separator))
        if len(last) == len(self.rows.names) and self._names_a_sum(last):
            self._refuse(self.rows.find(0, cases - 1)[0], last)

    def _is_not_a_case(self, row: list[str], usual: list[list[str]], is_last: bool) -> bool:
        others = [other for other in usual if other != row]
        for i in {0, self.labels[0]} - set(self.labels[1:]):  # the ids, and the truth
            among_numbers = sum(is_number(other[i]) for other in others) >= max(2, len(others) - 2)
            if among_numbers and not (is_number(row[i]) or marks_missing(tidy(row[i]))):
                return True
        labels = [folded(row[i]) for i in self.labels]
        if self._names_a_sum(row) or (len(labels) > 1 and set(labels) <= COLUMN_TYPES):
            return True
        return is_last and (self._adds_up() or self._is_a_footer(row))

    def _names_a_sum(self, row: list[str]) -> bool:
        """Its first cell is such a word, and that is not a class which comes again."""
        first = next((cell for cell in row if cell.strip()), "")
        times = sum(self.rows.spellings[i].get(first, 0) for i in self.labels)
        return bool(SUMS.fullmatch(folded(first).rstrip(":"))) and times < 2

    def _adds_up(self) -> bool:
        """Whether it is the sum of the truths above it, and too large to be the next class."""
        classes, last = self.truth.classes, self.truth.positions[-1]
        if isinstance(classes[0], str) or len(classes) < 2 or last < len(classes) - 1:
            return False
        total = np.bincount(self.truth.positions[:-1], minlength=len(classes)) @ np.array(classes)
        return bool(total == int(classes[-1]) > int(classes[-2]) + 1)

    def _is_a_footer(self, row: list[str]) -> bool:
        """Each of its labels is new, and is written unlike any class that comes again."""
        times = sum((Counter(self.rows.spellings[i]) for i in self.labels), Counter())
        usual = {_shape(tidy(text)) for text, cases in times.items() if cases > 1}
        labels = {tidy(row[i]) for i in self.labels}
        return bool(usual) and len(labels) > 1 and not usual & set(map(_shape, labels))

    def _refuse(self, place: str, row: Sequence[str]) -> NoReturn:
        raise NeedsOption(
            f"{place} looks like a total, a note or a typo: {self._shown(row)}. "
            "Delete or correct it or, if it is a case as it stands, use {}.",
            exact_labels=True,
        )

    def _shown(self, row: Sequence[str]) -> str:
        return f"{self.rows.separator.join(row).strip(self.rows.separator)!r:.60}"


def _shape(label: object) -> str:
    """How it is written: "Guinea pig 2" is "Aa a 9", as "Sea lion 14" is."""
    kinds = (
        "9" if c.isdigit() else "A" if c.isupper() else "a" if c.isalpha() else c
        for c in str(label)
    )
    return re.sub(r"(.)\1+", r"\1", "".join(kinds))
