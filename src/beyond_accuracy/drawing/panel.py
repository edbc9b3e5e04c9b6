"""A panel: one pair of axes, with its title, its key and the marks that never move."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.marks import Area, Dots, Line, Mark, Span, Text, as_pixels, box
from beyond_accuracy.drawing.text import width_of
from beyond_accuracy.metrics.inputs import Array


@dataclass(frozen=True)
class Axis:
    """A range of values with its labelled ticks. With no ticks, the axis is not drawn."""

    low: float
    high: float
    label: str = ""
    ticks: Mapping[float, str] = field(default_factory=dict)
    log: bool = False

    @classmethod
    def of(cls, ticks: Sequence[float], label: str = "", log: bool = False) -> "Axis":
        """An axis from its first tick to its last."""
        return cls(ticks[0], ticks[-1], label, {tick: f"{tick:,g}" for tick in ticks}, log)

    @classmethod
    def share(cls, label: str = "", ticks: Sequence[float] = (0, 0.25, 0.5, 0.75, 1)) -> "Axis":
        """An axis in percent."""
        return cls(ticks[0], ticks[-1], label, {tick: f"{100 * tick:g}%" for tick in ticks})

    def evenly(self, values: ArrayLike) -> ArrayLike:
        """The values on a scale on which equal steps take equal room."""
        return np.log(values) if self.log else values


@dataclass(frozen=True, eq=False)
class Panel:
    """Most panels have one width, so that they sit two abreast on a laptop and stack on a phone."""

    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark] = ()  # those with a label are listed in a key under the title
    height: int = 270
    left: int | None = None  # room for what is written left of the axes
    right: int = 24
    top: int = 0  # room between the title, or the key, and the axes
    width: int = theme.PANEL_WIDTH
    asides: Mapping[str, Sequence[Mark]] = field(default_factory=dict)  # by the topic of a `Tip`

    @cached_property
    def area(self) -> tuple[Span, Span]:
        """The pixels that the axes cover: (left, right) and (bottom, top). Pixels count down."""
        before = self.left if self.left is not None else 68 if self.y.ticks else 8
        above = 36 + 20 * bool(self._keyed) + self.top
        below = 6 + 22 * bool(self.x.ticks) + 20 * bool(self.x.label)
        return (before, self.width - self.right), (self.height - below, above)

    def place(self, x: ArrayLike, y: ArrayLike) -> Array:
        scale, shift = self._placing
        return as_pixels(self.x.evenly(x), self.y.evenly(y)) * scale + shift

    @cached_property
    def _placing(self) -> tuple[Array, Array]:
        low, high = as_pixels(*(axis.evenly([axis.low, axis.high]) for axis in (self.x, self.y)))
        start, end = as_pixels(*self.area)
        scale = (end - start) / (high - low)
        return scale, start - low * scale

    def adding(self, *marks: Mark) -> "Panel":
        return replace(self, marks=[*self.marks, *marks])

    def furniture(self) -> list[Mark]:
        """The title, the key and the axes, in pixels."""
        return [Text(8, 15, self.title, "left", bold=True), *self._key(), *self._axes()]

    @property
    def _keyed(self) -> list[Line | Area | Dots]:
        return [mark for mark in self.marks if isinstance(mark, Line | Area | Dots) and mark.label]

    def _key(self) -> Iterator[Mark]:
        x, y = 8, 36
        for mark in self._keyed:
            if isinstance(mark, Area):
                yield box((x, x + 18), (y - 4, y + 4), mark.colour, mark.opacity)
            else:
                xs = [x, x + 18] if isinstance(mark, Line) else [x + 10]
                yield replace(mark, x=xs, y=[y] * len(xs))
            yield Text(x + 23, y, mark.label, "left", 12)
            x += 31 + width_of(len(mark.label), 12)

    def _axes(self) -> Iterator[Mark]:
        (left, right), (bottom, top) = self.area
        xs = [self.place(tick, self.y.low)[0, 0] for tick in self.x.ticks]
        ys = [self.place(self.x.low, tick)[0, 1] for tick in self.y.ticks]
        if self.x.ticks and self.y.ticks:
            yield from (Line([x, x], [bottom, top], theme.GREY, 0.8, opacity=0.25) for x in xs)
            yield from (Line([left, right], [y, y], theme.GREY, 0.8, opacity=0.25) for y in ys)
        if self.x.ticks:
            yield Line([left, right], [bottom, bottom], theme.GREY, 0.8)
            for x, text in zip(xs, self.x.ticks.values(), strict=True):
                yield Text(x, bottom + 15, text, size=12)
        if self.y.ticks:
            yield Line([left, left], [bottom, top], theme.GREY, 0.8)
            for y, text in zip(ys, self.y.ticks.values(), strict=True):
                yield Text(left - 6, y, text, "right", 12)
        if self.x.label:
            yield Text((left + right) / 2, bottom + 34, self.x.label)
        if self.y.label:
            yield Text(15, (bottom + top) / 2, self.y.label, turned=True)


def in_rows(panels: Sequence[Panel]) -> list[list[Panel]]:
    """As many abreast as fit on a laptop."""
    rows: list[list[Panel]] = [[]]
    for panel in panels:
        if sum(other.width for other in rows[-1]) + panel.width > theme.WIDEST:
            rows.append([])
        rows[-1].append(panel)
    return rows


def size_of(panels: Sequence[Panel]) -> tuple[int, int]:
    """The width and the height of some panels in their rows."""
    rows = in_rows(panels)
    width = max(sum(panel.width for panel in row) for row in rows)
    return width, sum(max(panel.height for panel in row) for row in rows)
