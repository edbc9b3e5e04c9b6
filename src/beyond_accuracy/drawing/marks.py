"""What a picture is made of, in data coordinates. Both `svg.py` and `painting.py` draw these."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from beyond_accuracy.drawing.controls import Control
from beyond_accuracy.drawing.theme import INK, TEXT_SIZE
from beyond_accuracy.metrics.inputs import Array

Span = tuple[float, float]
Place = Callable[[ArrayLike, ArrayLike], Array]  # data coordinates to rows of pixel (x, y)


@dataclass(frozen=True, eq=False)
class Line:
    x: ArrayLike
    y: ArrayLike
    colour: str = INK
    width: float = 2
    dashes: tuple[float, ...] = ()
    opacity: float = 1
    label: str = ""


@dataclass(frozen=True, eq=False)
class Area:
    """A filled polygon."""

    x: ArrayLike
    y: ArrayLike
    colour: str
    opacity: float = 1
    label: str = ""


@dataclass(frozen=True, eq=False)
class Dots:
    x: ArrayLike
    y: ArrayLike
    colour: str = INK
    shape: str = "o"  # as matplotlib names them: o, s, ^, v, D or *
    size: float = 8
    hollow: bool = False
    opacity: float = 1
    label: str = ""


@dataclass(frozen=True, eq=False)
class Text:
    """One line of text, centred on the height of (x, y) and then moved by (right, up) pixels."""

    x: float
    y: float
    text: str
    align: Literal["left", "center", "right"] = "center"
    size: float = TEXT_SIZE
    bold: bool = False
    right: float = 0
    up: float = 0
    turned: bool = False  # to read upwards

    def anchor(self, place: Place) -> tuple[float, float]:
        """The pixel on the text's baseline by which it is aligned."""
        x, y = place(self.x, self.y)[0].tolist()
        drop = 0.36 * self.size
        return x + self.right + drop * self.turned, y - self.up + drop * (not self.turned)


@dataclass(frozen=True, eq=False)
class Image:
    """Ink on white paper, from 0 to 1 in each pixel, between two corners."""

    x: Span  # left, right
    y: Span  # top, bottom
    ink: Array

    @property
    def greys(self) -> Array:
        return (245 * (1 - self.ink)).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class Grip:
    """Unseen: where each option of a control lies. A press or a drag chooses the nearest.

    With only `x` or only `y`, the other direction does not count.
    """

    control: Control
    x: ArrayLike | None = None
    y: ArrayLike | None = None


@dataclass(frozen=True, eq=False)
class Tip:
    """A mark that says something when it is pointed at, and shows any aside on its topic."""

    mark: Area | Dots
    text: str
    topic: str = ""


Mark = Line | Area | Dots | Text | Image | Grip | Tip


def box(x: Span, y: Span, colour: str, opacity: float = 1) -> Area:
    return Area([x[0], x[1], x[1], x[0]], [y[0], y[0], y[1], y[1]], colour, opacity)


def border(x: Span, y: Span, width: float = 2.5) -> Line:
    return Line([x[0], x[1], x[1], x[0], x[0]], [y[0], y[0], y[1], y[1], y[0]], width=width)


def as_pixels(x: ArrayLike, y: ArrayLike) -> Array:
    """The `Place` of marks that are given in pixels already."""
    return np.array([x, y], dtype=float).reshape(2, -1).T


def defined(points: Array) -> Array:
    """An undefined value, such as the precision of no flags, is not drawn."""
    return points[np.isfinite(points[:, 0] + points[:, 1])]
