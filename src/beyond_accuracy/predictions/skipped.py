"""Text that is not counted, as a title, the header or part of a quoted value, must hold no case."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from beyond_accuracy.metrics.labels import tidy
from beyond_accuracy.predictions.header import is_numbered
from beyond_accuracy.predictions.labels import Spellings, is_number, kinds_of_letter
from beyond_accuracy.predictions.lines import Lines


@dataclass
class Skipped:
    rows: Lines
    labels: list[int]  # the columns that hold them
    scores: list[int]
    spellings: Spellings

    def check(self) -> None:
        self._check_titles()
        self._check_header()
        if self.rows.cases < self.rows.lines:
            self._check_quotes()

    def _check_titles(self) -> None:
        """A sorted file can have whole classes above its header, so new labels count too."""
        header, place = self.rows.header, self.rows.place
        shaped = [(line, row, found) for line, row in header.above if (found := self._labels(row))]
        times = Counter(label for *_, labels in shaped for label in labels)
        is_telling = len(self.scores) > 1 or len(self.spellings.classes) < 2
        truths = self.rows.spellings[self.labels[0]]
        may_be_more = 1 in truths.values() and not self.scores  # a class that comes once hints so
        for line, row, labels in shaped:
            is_alike = kinds_of_letter("".join(labels)) == kinds_of_letter("".join(truths))
            recurs = any(times[label] > 1 or self.spellings.knows(label) for label in labels)
            if is_telling or recurs or (may_be_more and is_alike) or all(map(is_number, labels)):
                raise ValueError(
                    f"{place} {line} looks like a case, {self.rows.shown(row)}, but is above the "
                    f"header on line {header.line}. Put a header first, with only titles above it."
                )
        if header.above:
            (first, row), last = header.above[0], header.above[-1][0]
            said = f"{place} {first} was skipped as a title: {self.rows.shown(row)}."
            self.rows.notes += [said + f" So was the rest, down to line {last}." * (last > first)]

    def _check_header(self) -> None:
        names = self.rows.names
        if not self._labels(names) or (is_numbered(names) and (self.scores or "" in names)):
            return
        are_classes = all(names[i] in map(tidy, self.rows.spellings[i]) for i in self.labels)
        if are_classes or any("." in names[i] for i in self.scores):
            raise ValueError(
                f"{self.rows.place} {self.rows.header.line} looks like a case, "
                f"{self.rows.shown(names)}, and not like a header. Give the file a header, with "
                "names that are not classes."
            )

    def _check_quotes(self) -> None:
        """A quoted value may span lines, but not lines that are cases in their own right."""
        separator, width = self.rows.separator, len(self.rows.names)
        for line, row in self.rows.numbered():
            lines = separator.join(row).split("\n")
            split = [text.split(separator) for text in lines] if len(lines) > 1 else []
            whole = [
                labels for cells in split if len(cells) >= width and (labels := self._labels(cells))
            ]
            if sum(bool(self.scores) or all(map(self.spellings.knows, each)) for each in whole) > 1:
                raise ValueError(
                    f"{self.rows.place} {line} opens a quote that joins the rows down to line "
                    f"{line + len(lines) - 1}: {lines[0]!r:.60}. Remove that quote, or close it."
                )

    def _labels(self, row: Sequence[str]) -> list[str]:
        """Its labels, if it has the shape of a case: none is empty, and its scores are numbers."""
        if len(row) <= max(self.labels + self.scores):
            return []
        labels = [tidy(row[i]) for i in self.labels]
        return labels if all(labels) and all(is_number(row[i]) for i in self.scores) else []
