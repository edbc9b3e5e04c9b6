"""One frame of a view as a matplotlib figure. No other part of the package needs matplotlib."""

import textwrap
import warnings
from collections.abc import Sequence
from io import BytesIO
from typing import Any

import matplotlib.style
import numpy as np
import PIL.Image
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.marks import (
    Area,
    Dots,
    Image,
    Line,
    Mark,
    Place,
    Text,
    Tip,
    as_pixels,
    defined,
)
from beyond_accuracy.drawing.panel import Panel, in_rows, size_of
from beyond_accuracy.drawing.text import characters_in

SHARPNESS = 1.5  # pixels in a file for each pixel on the page
LINE_HEIGHT = 20


class Painting(Figure):
    """A figure that shows itself in a notebook, whether or not pyplot is in use."""

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        screen = FigureCanvasAgg(self)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")
            screen.draw()
        # A palette makes the file a third of the size, which keeps the notebooks small.
        pixels = PIL.Image.fromarray(np.asarray(screen.buffer_rgba())).convert("RGB")
        png = BytesIO()
        pixels.quantize(128, PIL.Image.Quantize.FASTOCTREE).save(png, "png")
        return png.getvalue(), {"width": round(72 * self.get_figwidth())}


def paint(panels: Sequence[Panel], marks: Sequence[Sequence[Mark]], *captions: str) -> Painting:
    """One point on the figure is one pixel of the view. The learner's own plot style is ignored."""
    width, height = size_of(panels)
    lines = [line for text in captions for line in textwrap.wrap(text, characters_in(width))]
    bottom = height + LINE_HEIGHT * len(lines) + 10
    moving = dict(zip(panels, marks, strict=True))

    with matplotlib.style.context(["default", {"lines.scale_dashes": False}]):
        figure = Painting(figsize=(width / 72, bottom / 72), dpi=72 * SHARPNESS)
        axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(bottom, 0))
        axes.set_axis_off()
        top = 0
        for row in in_rows(panels):
            left = 0
            for panel in row:
                _panel(axes, panel, moving[panel], np.array([left, top]))
                left += panel.width
            top += max(panel.height for panel in row)
        for i, line in enumerate(lines, start=1):
            _mark(axes, Text(8, height + i * LINE_HEIGHT - 5, line, "left"), as_pixels)
    return figure


def _panel(axes: Axes, panel: Panel, moving: Sequence[Mark], corner: Any) -> None:
    for mark in panel.furniture():
        _mark(axes, mark, lambda x, y: as_pixels(x, y) + corner)
    for mark in *panel.marks, *moving:
        _mark(axes, mark, lambda x, y: panel.place(x, y) + corner)


def _mark(axes: Axes, mark: Mark, place: Place) -> None:
    """All have one `zorder`, so that later marks cover earlier ones."""
    match mark:
        case Line():
            (line,) = axes.plot(*defined(place(mark.x, mark.y)).T, c=mark.colour, lw=mark.width)
            line.set(alpha=mark.opacity, ls=(0, mark.dashes or None), solid_capstyle="butt")
        case Area():
            axes.fill(*place(mark.x, mark.y).T, c=mark.colour, lw=0, alpha=mark.opacity, zorder=2)
        case Dots():
            (dots,) = axes.plot(*place(mark.x, mark.y).T, mark.shape, c=mark.colour, ms=mark.size)
            dots.set(alpha=mark.opacity, markeredgewidth=2 if mark.hollow else 0)
            dots.set_fillstyle("none" if mark.hollow else "full")
        case Text():
            text = axes.text(*mark.anchor(place), mark.text, ha=mark.align, size=mark.size)
            text.set(color=theme.INK, family=theme.FONTS[0], parse_math=False, zorder=2)
            text.set(rotation=90 * mark.turned, rotation_mode="anchor")
            text.set_fontweight("bold" if mark.bold else "normal")
        case Tip():
            _mark(axes, mark.mark, place)
        case Image():
            (left, top), (right, bottom) = place(mark.x, mark.y)
            image = axes.imshow(
                mark.greys, "gray", extent=(left, right, bottom, top), aspect="auto"
            )
            image.set(clim=(0, 255), interpolation="nearest", zorder=2)
