"""From a file and the names of its columns to the arrays that a report takes."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from beyond_accuracy.evaluate.findings import Findings
from beyond_accuracy.evaluate.layout import Layout, find_layout
from beyond_accuracy.evaluate.presenting import Report
from beyond_accuracy.evaluate.rows import Rows, rows_under
from beyond_accuracy.evaluate.source import Source
from beyond_accuracy.evaluate.spelling import Spellings, fault, tidy
from beyond_accuracy.metrics.inputs import Array, Label


class Columns(NamedTuple):
    name: str
    notes: list[str]
    truth: Array
    score: Array | dict[Label, Array] | None
    predicted: Array | None
    positive: Label | None

    def report(self, threshold: float) -> Report:
        found = Findings(self.truth, self.score, self.predicted, self.positive, threshold)
        return Report(found, self.name, self.notes)


def read(
    source: Source,
    truth: str,
    scores: Sequence[str] = (),
    predicted: str | None = None,
    positive: Label | None = None,
    exact_labels: bool = False,
    tell: Callable[[str], None] = lambda _: None,
) -> Columns:
    """Each of `scores` is a column's name, or LABEL=COLUMN. `tell` hears of each stage."""
    tell("Opening the file")
    labelled = [truth] if predicted is None else [truth, predicted]
    layout = find_layout(source.sheets(), [*([name] for name in labelled), *map(_endings, scores)])
    label_columns = [_position(layout, name) for name in labelled]
    score_columns = [_score_column(layout, text) for text in scores]
    if len(scores) > 1 and not all(label for label, _ in score_columns):
        raise ValueError("With several scores, say whose each one is, as in --score cat=p_cat.")

    tell("Reading the rows")
    with rows_under(layout, len(scores)) as rows:
        rows.load(label_columns, [i for _, i in score_columns])
        tell("Checking the values")
        values = [rows.scores(i) for _, i in score_columns]
        spellings, labels = _labels(rows, label_columns, exact_labels)

    by_class = {
        spellings.label(name): v for (name, _), v in zip(score_columns, values, strict=True) if name
    }
    if 0 < len(by_class) < len(scores):
        raise ValueError("One class has been given two scores.")
    return Columns(
        source.path.name + (f", sheet {layout.sheet.name}" if layout.sheet.name else ""),
        [note for note in [layout.sheet.note, layout.note, *spellings.notes] if note],
        labels[0],
        by_class or (values[0] if values else None),
        None if predicted is None else labels[1],
        None if positive is None else spellings.label(str(positive)),
    )


def _endings(text: str) -> list[str]:
    """The columns that LABEL=COLUMN could name, since either part may hold an `=` of its own."""
    return [text, *(text[i + 1 :] for i, letter in enumerate(text) if letter == "=")]


def _position(layout: Layout, name: str | None) -> int:
    position = layout.find(name or "")
    assert position is not None  # the layout was chosen for having it
    return position


def _score_column(layout: Layout, text: str) -> tuple[str, int]:
    column = layout.first_of(_endings(text))
    return text.removesuffix(column or "").removesuffix("="), _position(layout, column)


def _labels(rows: Rows, columns: list[int], exact_labels: bool) -> tuple[Spellings, list[Array]]:
    texts = [sorted(rows.spellings[i]) for i in columns]
    positions = [rows.positions(i) for i in columns]
    like_header = np.ones(len(positions[0]), dtype=bool)
    for i, spelt, position in zip(columns, texts, positions, strict=True):
        faults = [fault(text, exact_labels) for text in spelt]
        if (faulty := np.array(list(map(bool, faults)))[position]).any():
            rows.refuse(i, faulty, str(faults[position[faulty.argmax()]]))
        like_header &= np.array([tidy(text) == rows.names[i] for text in spelt])[position]
    if len(columns) > 1:
        rows.refuse(columns[0], like_header, "the header is repeated. Delete that line")

    spellings = Spellings(
        sum((Counter(rows.spellings[i]) for i in columns), Counter()), exact_labels
    )
    labels = []
    for spelt, position in zip(texts, positions, strict=True):
        classes = [spellings.label(text) for text in spelt]
        labels += [
            np.array(classes, dtype=object if isinstance(classes[0], str) else None)[position]
        ]
    return spellings, labels
