"""Charts that several pictures share. Each is a panel, and a function that gives its marks."""

from collections.abc import Sequence
from dataclasses import replace
from math import isnan

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.marks import Dots, Image, Line, Mark, Text, box
from beyond_accuracy.drawing.panel import Axis, Panel
from beyond_accuracy.metrics.counts import Counts
from beyond_accuracy.metrics.glossary import describe
from beyond_accuracy.metrics.inputs import Array
from beyond_accuracy.metrics.table import percent, printable


def short(label: object, most: int = 12) -> str:
    """A name cut to the room that it has."""
    text = printable(label)
    return text if len(text) <= most else text[: most - 1] + "…"


def round_steps(low: float, high: float, most: int) -> Array:
    """Evenly spaced round numbers that reach from low to high."""
    return np.asarray(MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high))


def axis_around(values: ArrayLike, label: str) -> Axis:
    return Axis.of(round_steps(np.nanmin(values), np.nanmax(values), 7).tolist(), label)


def series(i: int, x: ArrayLike, y: ArrayLike, label: str = "") -> Line:
    """The i-th of several lines, told apart by both colour and dashes."""
    return Line(x, y, theme.SERIES_COLOURS[i], 2.5, theme.SERIES_DASHES[i], label=label)


def group(i: int, x: ArrayLike, y: ArrayLike, label: str = "", size: float = 7) -> Dots:
    """The i-th of several groups of dots, told apart by both colour and shape."""
    return Dots(x, y, theme.SERIES_COLOURS[i], theme.SERIES_SHAPES[i], size, label=label)


def guide(x: ArrayLike, y: ArrayLike, label: str = "") -> Line:
    """A thin dashed line to read other marks against."""
    return Line(x, y, width=1.2, dashes=(4, 4), opacity=0.7, label=label)


def point(x: float, y: float) -> list[Mark]:
    """Where we are on a curve."""
    return [Dots(x, y, size=14, hollow=True), Dots(x, y, size=5)]


def bars_panel(title: str, names: Sequence[str], height: int = 270, right: int = 90) -> Panel:
    """Room for a horizontal bar from 0 to 1 for each name."""
    marks: list[Mark] = []
    for row, name in enumerate(names):
        marks += [Text(0, row, name, "right", right=-8), _bar(row, 1, theme.GREY, 0.18)]
    left = 20 + round(7.4 * max(map(len, names)))
    return Panel(title, Axis(0, 1), Axis(len(names) - 0.5, -0.5), marks, height, left, right)


def bars(
    values: Sequence[float], colours: Sequence[str], texts: Sequence[str] | None = None
) -> list[Mark]:
    marks: list[Mark] = []
    for row, (value, colour) in enumerate(zip(values, colours, strict=True)):
        text = texts[row] if texts else percent(value)
        marks += [] if isnan(value) else [_bar(row, max(value, 0), colour)]
        marks += [Text(1, row, text, "left", bold=not isnan(value), right=8)]
    return marks


def _bar(row: int, value: float, colour: str, opacity: float = 1) -> Mark:
    return box((0, value), (row - 0.22, row + 0.22), colour, opacity)


class MetricBars:
    """Metrics as bars, each with a tick at its baseline and both numbers beside it."""

    def __init__(self, names: Sequence[str], height: int = 270) -> None:
        self.metrics = {name: describe(name) for name in names}
        titles = [metric.title for metric in self.metrics.values()]
        plain = bars_panel("The metrics", titles, height, right=150)
        heads = [Text(1, -0.5, "model", "left", 12, right=8, up=4), self._beside(-0.5, "baseline")]
        self.panel = replace(plain, marks=[*plain.marks, *heads], top=8)

    def baselines(self, counts: Counts) -> list[Mark]:
        marks: list[Mark] = []
        for row, (name, metric) in enumerate(self.metrics.items()):
            value = counts.baseline(name)
            marks += [Line([value] * 2, [row - 0.34, row + 0.34])]
            marks += [self._beside(row, "none" if isnan(value) else metric.text(value))]
        return marks

    def values(self, counts: Counts) -> list[Mark]:
        values = [getattr(counts, name) for name in self.metrics]
        texts = [m.text(value) for m, value in zip(self.metrics.values(), values, strict=True)]
        return bars(values, [theme.GREEN] * len(values), texts)

    @staticmethod
    def _beside(row: float, text: str) -> Text:
        return Text(1, row, text, "right", 12, right=140, up=4 if row < 0 else 0)


class Gallery:
    """Room for rows of small square images, each with a caption of one or two lines."""

    def __init__(self, title: str, columns: int, rows: int, lines: int = 1) -> None:
        self.columns, self.room = columns, columns * rows
        self.pitch = (theme.PANEL_WIDTH - 16) / columns
        self.side = self.pitch - 12
        self.row_height = self.side + 8 + 15 * lines
        height = round(rows * self.row_height)
        x, y = Axis(0, theme.PANEL_WIDTH - 16), Axis(height, 0)
        self.panel = Panel(title, x, y, height=height + 42, right=8)

    def marks(self, images: Array, captions: Sequence[str]) -> list[Mark]:
        """As many of the images as there is room for. Each is 64 pixels with 0 to 16 of ink."""
        marks: list[Mark] = []
        for i, (image, caption) in enumerate(zip(images[: self.room], captions, strict=False)):
            x, y = i % self.columns * self.pitch, i // self.columns * self.row_height
            marks += [Image((x, x + self.side), (y, y + self.side), image.reshape(8, 8) / 16)]
            for line, text in enumerate(caption.splitlines()):
                marks += [Text(x + self.side / 2, y + self.side + 10 + 15 * line, text, size=12)]
        return marks
