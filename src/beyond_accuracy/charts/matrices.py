"""Confusion matrices as charts: rows are actual, columns are predicted."""

from collections.abc import Container, Mapping, Sequence
from math import isnan
from typing import Any

import numpy as np

from beyond_accuracy.display import count
from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.marks import Mark, Span, Text, border, box
from beyond_accuracy.drawing.panel import Axis, Panel
from beyond_accuracy.drawing.text import characters_in, distinct, width_of
from beyond_accuracy.metrics.confusion import Confusion
from beyond_accuracy.metrics.counts import Counts
from beyond_accuracy.metrics.definitions import Metric
from beyond_accuracy.metrics.inputs import Array
from beyond_accuracy.metrics.labels import Label

CELLS = {"TN": (0, 0), "FP": (0, 1), "FN": (1, 0), "TP": (1, 1)}  # (row, column)
PLAIN_NAMES = {"TN": "cleared", "FP": "false alarm", "FN": "missed", "TP": "caught"}
NAMES = {outcome: f"{outcome}: {name}" for outcome, name in PLAIN_NAMES.items()}


def square(row: int, column: int, gap: float = 0.02) -> tuple[Span, Span]:
    """The x and y ranges of one cell."""
    return (column - 0.5 + gap, column + 0.5 - gap), (row - 0.5 + gap, row + 0.5 - gap)


def matrix_panel(title: str, labels: Sequence[Label], height: int = 270) -> Panel:
    """The headings of a matrix, with room for totals after its last row and column."""
    n = len(labels)
    rows = distinct(labels)
    left = max(62, 20 + width_of(max(map(len, rows))))
    room = characters_in((theme.PANEL_WIDTH - left) / (n + 0.8), 12)
    marks: list[Mark] = [
        Text((n - 1) / 2, -0.5, "predicted", size=12, bold=True, up=28),
        Text(-0.5, -0.5, "actual", "right", 12, bold=True, right=-8, up=11),
        Text(n - 0.5, -0.5, "total", "left", 12, right=8, up=11),
        Text(-0.5, n - 0.5, "total", "right", 12, right=-8, up=-13),
    ]
    for i, (row, column) in enumerate(zip(rows, distinct(labels, room), strict=True)):
        marks += [Text(i, -0.5, column, size=12, up=11)]
        marks += [Text(-0.5, i, row, "right", right=-8)]
    marks += [box(*square(*cell), theme.GREY, 0.08) for cell in np.ndindex(n, n)]
    cells = height - 92
    y = Axis(n - 0.5 + n * 22 / (cells - 2), -0.5)
    return Panel(title, Axis(-0.5, n - 0.5), y, marks, height, left, right=64, top=30)


def matrix_marks(confusion: Confusion, shares: Array | None = None) -> list[Mark]:
    """The cells as counts, or as the given shares.

    Of two classes, the second is coloured as the positive one. With more, each row is coloured
    as though its own class were.
    """
    binary = {cell: outcome for outcome, cell in CELLS.items()}
    matrix, n = confusion.matrix, len(confusion.labels)
    shade = np.nan_to_num(confusion.row_shares if shares is None else shares)
    marks: list[Mark] = []
    for (row, column), cases in np.ndenumerate(matrix):
        outcome = binary[row, column] if n == 2 else "TP" if row == column else "FN"
        opacity = 0.2 + 0.4 * np.sqrt(shade[row, column])
        marks += (
            [box(*square(row, column), theme.OUTCOME_COLOURS[outcome], opacity)] if cases else []
        )
        share = None if shares is None else shares[row, column]
        text = count(cases) if share is None else "–" if isnan(share) else f"{100 * share:.0f}"
        if cases or n <= 4:
            marks += [Text(column, row, text, size=16 if n <= 4 else 12, bold=n <= 4 and cases > 0)]
    for i in range(n):
        across, down = (
            _total(matrix[at], None if shares is None else shares[at]) for at in (i, np.s_[:, i])
        )
        marks += [
            Text(n - 0.5, i, across, "left", 12, right=8),
            Text(i, n - 0.5, down, size=12, up=-13),
        ]
    return marks


def _total(cases: Array, shares: Array | None) -> str:
    """Shares have a total only in the direction in which they add up."""
    if shares is None:
        return count(cases.sum())
    return "100" if np.allclose(shares * cases.sum(), cases) else ""


def outcomes_panel(
    title: str, classes: Sequence[str], names: dict[str, str] = NAMES, height: int = 225
) -> Panel:
    """The four outcomes of a yes-or-no decision. `classes` is (negative, positive)."""
    marks: list[Mark] = [
        Text(0, -0.5, "not flagged", size=12, up=10),
        Text(1, -0.5, "flagged", size=12, up=10),
    ]
    classes = distinct(classes, 14)
    for row, name in enumerate(classes):
        marks += [Text(-0.5, row, "actually", "right", 12, right=-8, up=8)]
        marks += [Text(-0.5, row, name, "right", 12, right=-8, up=-8)]
    for outcome, (row, column) in CELLS.items():
        marks += [box(*square(row, column), theme.OUTCOME_COLOURS[outcome], 0.2)]
        marks += [Text(column, row, names[outcome], up=-14)]
    left = 20 + width_of(max(8, *map(len, classes)), 12)
    return Panel(title, Axis(-0.5, 1.5), Axis(1.5, -0.5), marks, height, left, right=10, top=12)


def picked_out(regions: Mapping[Any, tuple[Span, Span]], chosen: Container[Any]) -> list[Mark]:
    """A border round the chosen regions, and a veil over the others."""
    return [
        border(*region) if name in chosen else box(*region, theme.PAPER, 0.75)
        for name, region in regions.items()
    ]


def cells_of(metric: Metric) -> list[Mark]:
    """For an `outcomes_panel`: the cells that a metric is made of."""
    return picked_out({name: square(*cell) for name, cell in CELLS.items()}, metric.in_cells)


def among(cases: int, counts: Counts, prevalence: float) -> Counts:
    """The counts to expect among this many cases."""
    return Counts(*(cell * cases / counts.n for cell in counts.at_prevalence(prevalence).cells))


def in_whole_cases(c: Counts) -> Counts:
    """Expected counts, rounded so that each row still adds up."""
    tp, tn = round(c.tp), round(c.tn)
    return Counts(tp=tp, fp=round(c.negatives) - tn, fn=round(c.positives) - tp, tn=tn)


def outcomes_marks(counts: Counts) -> list[Mark]:
    """Each count, over a strip whose length is its share of its row."""
    marks: list[Mark] = []
    for outcome, (row, column) in CELLS.items():
        cases, in_row = getattr(counts, outcome.lower()), [counts.negatives, counts.positives][row]
        (left, right), (_, bottom) = square(row, column)
        reach = left + (right - left) * cases / (in_row or 1)
        marks += [box((left, reach), (bottom - 0.09, bottom), theme.OUTCOME_COLOURS[outcome])]
        text = f"{cases:,.0f}"
        marks += [Text(column, row, text, size=24 if len(text) < 8 else 18, bold=True, up=11)]
    return marks
