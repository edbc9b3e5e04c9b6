"""A panel: one set of axes with the marks that never move. matplotlib draws it, once."""

import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from io import StringIO

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Affine2D, Transform
from numpy.typing import ArrayLike

from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.marks import Mark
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


@dataclass(frozen=True, eq=False)
class Panel:
    """Panels share one width, so that they sit two abreast on a laptop and stack on a phone."""

    title: str
    x: Axis
    y: Axis
    marks: Sequence[Mark] = ()  # those with a label are listed in a key under the title
    height: int = 270
    left: int | None = None  # room for what is written left of the axes
    right: int = 24
    top: int = 0  # room between the title, or the key, and the axes

    def add_to(self, figure: Figure, left: float = 0, top: float = 0) -> Axes:
        """Draw the panel on a figure, this many pixels from its top left corner."""
        has_key = any(getattr(mark, "label", "") for mark in self.marks)
        above = 36 + 20 * has_key + self.top
        below = 6 + 22 * bool(self.x.ticks) + 20 * bool(self.x.label)
        before = self.left if self.left is not None else 68 if self.y.ticks else 8
        size = figure.bbox.size
        corner = np.array([left + before, size[1] - top - self.height + below])
        extent = np.array([theme.PANEL_WIDTH - before - self.right, self.height - above - below])
        axes = figure.add_axes((*(corner / size), *(extent / size)))

        for mark in self.marks:
            mark.paint(axes)
        axes.set(xscale="log" if self.x.log else "linear", yscale="log" if self.y.log else "linear")
        for axis, drawn, side in (self.x, axes.xaxis, "bottom"), (self.y, axes.yaxis, "left"):
            drawn.set_ticks(list(axis.ticks), list(axis.ticks.values()))
            drawn.set_ticks([], minor=True)
            drawn.set_label_text(axis.label)
            axes.spines[side].set_visible(bool(axis.ticks))
        axes.set(xlim=(self.x.low, self.x.high), ylim=(self.y.low, self.y.high))
        axes.grid(bool(self.x.ticks and self.y.ticks))
        axes.set_axisbelow(True)

        x, y = (left + 8) / size[0], 1 - (top + 20) / size[1]
        figure.text(x, y, self.title, weight="bold")
        if has_key:
            where = (x, y - 9 / size[1])
            axes.legend(loc=2, ncols=9, bbox_to_anchor=where, bbox_transform=figure.transFigure)
        return axes

    @cached_property
    def _axes(self) -> Axes:
        with styled():
            return self.add_to(canvas(theme.PANEL_WIDTH, self.height))

    def background(self) -> str:
        """The axes and fixed marks, as SVG."""
        text = StringIO()
        with styled():
            self._axes.figure.savefig(text, format="svg", transparent=True)  # type: ignore[union-attr]
        drawing = text.getvalue().partition('<g id="figure_1">')[2].rpartition("</svg>")[0]
        drawing = re.sub(r'<g id="[\w.]+">', "<g>", drawing)  # every panel would repeat these ids
        return self._svg(f'<g stroke-linejoin="round">{drawing}')

    def overlay(self, marks: Sequence[Mark]) -> str:
        """Moving marks, as SVG that fits exactly over the background."""
        return self._svg("".join(mark.svg(self._place) for mark in marks))

    def _place(self, x: ArrayLike, y: ArrayLike) -> Array:
        points = np.array([x, y], dtype=float).reshape(2, -1).T
        return self._to_pixels.transform(points[np.isfinite(points).all(axis=1)])

    @cached_property
    def _to_pixels(self) -> Transform:
        """matplotlib's own placing, turned over because SVG counts down from the top."""
        placing = self._axes.transData + Affine2D().scale(1, -1).translate(0, self.height)
        return placing if self.x.log or self.y.log else Affine2D(placing.get_matrix())

    def _svg(self, content: str) -> str:
        content = re.sub(rf'(?<=[:=][ "]){theme.INK}', "currentColor", content)
        fonts = ",".join([*theme.FONTS, "sans-serif"])
        return (
            f'<svg viewBox="0 0 {theme.PANEL_WIDTH} {self.height}" width="100%" '
            f'fill="currentColor" font-family="{fonts}">{content}</svg>'
        )


def canvas(width: float, height: float) -> Figure:
    """A figure on which one point is one pixel."""
    return Figure(figsize=(width / 72, height / 72), dpi=72)


@contextmanager
def styled() -> Iterator[None]:
    """Draw in the course's look, whatever style the learner has set for their own plots."""
    with matplotlib.style.context(["default", theme.MATPLOTLIB]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser has its own fonts
        yield
