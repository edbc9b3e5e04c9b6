"""Lines that have a case's shape but are not one: totals, footers and rows of column types."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NoReturn

import numpy as np

from beyond_accuracy.metrics.labels import Coded, folded, tidy
from beyond_accuracy.predictions.errors import NeedsOption
from beyond_accuracy.predictions.header import rows_of
from beyond_accuracy.predictions.labels import is_number, kinds_of_letter
from beyond_accuracy.predictions.lines import Lines

SUMS = re.compile(
    r"(grand |sub-?)?totals?|all|sum|mean|average|avg|overall|summe|gesamt|somme|suma"
)
COLUMN_TYPES = {"discrete", "continuous", "class", "meta"}  # Orange writes them under its header
RARE = 10  # lines that are not cases seldom share a truth with more lines than this


@dataclass
class Totals:
    rows: Lines
    labels: list[int]  # the columns that hold them, with the truth first
    truth: Coded

    def check(self) -> None:
        """Look at each line whose truth is rare, and at the last."""
        times = np.bincount(self.truth.positions)
        odd = set(
            np.flatnonzero(np.isin(self.truth.positions, np.flatnonzero(times <= RARE))).tolist()
        )
        for case, (line, row) in enumerate(islice(self.rows.numbered(), max(odd, default=-1) + 1)):
            is_new = case in odd and times[self.truth.positions[case]] == 1
            if (case in odd and self._is_named(row)) or (is_new and self._is_unlike(row)):
                self._refuse(f"{self.rows.place} {line}", row)
        _, last = next(rows_of(iter([self.rows.last_line]), self.rows.separator))
        if len(last) == len(self.rows.names) and self._ends_the_table(
            last, times[self.truth.positions[-1]] == 1
        ):
            self._refuse(self.rows.find(0, self.rows.cases - 1)[0], last)

    @cached_property
    def usual(self) -> list[list[str]]:
        return [row for _, row in islice(self.rows.numbered(), 50)]

    def _column(self, i: int, but: list[str]) -> list[str]:
        return [tidy(row[i]) for row in self.usual if row != but and i < len(row)]

    def _is_named(self, row: list[str]) -> bool:
        """By a word for a sum that is not a class, beside a number. Or by its column types."""
        labels, first = [folded(row[i]) for i in self.labels], next(filter(str.strip, row), "")
        is_a_class = sum(self.rows.spellings[i].get(first, 0) for i in self.labels) > 1
        is_a_sum = SUMS.fullmatch(folded(first).rstrip(":")) and any(map(is_number, labels))
        return bool(is_a_sum and not is_a_class) or (
            len(labels) > 1 and set(labels) <= COLUMN_TYPES
        )

    def _is_unlike(self, row: list[str]) -> bool:
        """It has a number for an answer among words. Or, among 0s and 1s, a word for a number."""
        truths = self._column(self.labels[0], but=row)
        are_words = not any(map(is_number, [row[self.labels[0]], *truths]))
        for i in self.labels[1:]:
            if are_words and is_number(row[i]) and not all(map(is_number, self._column(i, row))):
                return True
        return len(set(truths)) == 2 and any(
            all(map(is_number, self._column(i, but=row))) and not is_number(row[i])
            for i in {0, self.labels[0]} - set(self.labels[1:])  # the ids, and the truth
        )

    def _ends_the_table(self, row: list[str], is_new: bool) -> bool:
        """Only the last line is suspected for having no id, or of being a sum with no name."""
        has_numbers = is_number(row[self.labels[0]])
        lacks_id = not row[0].strip() and all(self._column(0, but=row)) and len(self.usual) > 2
        if self._is_named(row) or (lacks_id and has_numbers):
            return True
        return is_new and (self._adds_up() if has_numbers else self._is_a_footer(row))

    def _adds_up(self) -> bool:
        """It is the sum or the count of the truths above, and too large to be the next class."""
        classes, above = self.truth.classes, self.truth.positions[:-1]
        if isinstance(classes[0], str) or not 0 < self.truth.positions[-1] == len(classes) - 1:
            return False
        total = np.bincount(above, minlength=len(classes)) @ np.array(classes)
        return classes[-1] in (total, len(above)) and int(classes[-1]) > int(classes[-2]) + 1

    def _is_a_footer(self, row: list[str]) -> bool:
        """Its labels differ, and each has capitals, digits or marks that no other line's has."""
        others = [text for i in self.labels for text in self.rows.spellings[i] if text not in row]
        usual, labels = kinds_of_letter("".join(others)), {tidy(row[i]) for i in self.labels}
        is_new = all(self.rows.spellings[i].get(row[i]) == 1 for i in self.labels)
        return (
            is_new
            and bool(others)
            and len(labels) > 1
            and all(kinds_of_letter(t) - usual for t in labels)
        )

    def _refuse(self, place: str, row: list[str]) -> NoReturn:
        raise NeedsOption(
            f"{place} looks like a total, a note or a typo: {self.rows.shown(row)}. "
            "Delete or correct it or, if it is a case as it stands, use {}.",
            exact_labels=True,
        )
