"""Marks and panels as SVG. It takes only NumPy, so it also runs in a browser's own Python."""

import struct
import zlib
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from html import escape

import numpy as np

from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.marks import (
    Area,
    Dots,
    Grip,
    Image,
    Line,
    Mark,
    Place,
    Text,
    Tip,
    as_pixels,
    defined,
)
from beyond_accuracy.drawing.panel import Panel
from beyond_accuracy.metrics.inputs import Array

ANCHORS = {"left": "start", "center": "middle", "right": "end"}
STAR = [np.exp(1j * np.pi * (i / 5 - 0.5)) * (0.191 if i % 2 else 0.5) for i in range(10)]
CORNERS = {  # of a marker of size 1
    "s": [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)],
    "^": [(0, -0.5), (0.5, 0.5), (-0.5, 0.5)],
    "v": [(0, 0.5), (0.5, -0.5), (-0.5, -0.5)],
    "D": [(0, -0.707), (0.707, 0), (0, 0.707), (-0.707, 0)],
    "*": [(corner.real, corner.imag) for corner in STAR],
}


def background(panel: Panel) -> str:
    """All that never moves."""
    furniture = [written(mark, as_pixels) for mark in panel.furniture()]
    return "".join(furniture) + layer(panel, panel.marks)


def layer(panel: Panel, marks: Sequence[Mark]) -> str:
    return "".join(written(mark, panel.place) for mark in marks)


def sheet(panel: Panel, content: str, attributes: str = 'width="100%"') -> str:
    """An `<svg>` with a panel's shape."""
    fonts = ",".join([*theme.FONTS, "sans-serif"])
    return (
        f'<svg viewBox="0 0 {panel.width} {panel.height}" {attributes} fill="currentColor" '
        f'stroke-linejoin="round" font-family="{fonts}">{content}</svg>'
    )


def written(mark: Mark, place: Place) -> str:
    match mark:
        case Line():
            dashes = " ".join(map(str, mark.dashes))
            return (
                f'<polyline points="{_listed(defined(place(mark.x, mark.y)))}" fill="none" '
                f'stroke-width="{mark.width}" stroke{_paint(mark)}'
                + (f' stroke-dasharray="{dashes}"/>' if dashes else "/>")
            )
        case Area():
            return f'<polygon points="{_listed(place(mark.x, mark.y))}" fill{_paint(mark)}/>'
        case Dots():
            outline, centres = _outline(mark.shape, mark.size), defined(place(mark.x, mark.y))
            path = "".join(f"M{x:.1f} {y:.1f}{outline}" for x, y in centres.tolist())
            part = 'fill="none" stroke-width="2" stroke' if mark.hollow else "fill"
            return f'<path d="{path}" {part}{_paint(mark)}/>'
        case Text():
            x, y = mark.anchor(place)
            extra = ' font-weight="bold"' if mark.bold else ""
            extra += f' transform="rotate(-90 {x:.1f} {y:.1f})"' if mark.turned else ""
            return (
                f'<text x="{x:.1f}" y="{y:.1f}" font-size="{mark.size}" '
                f'text-anchor="{ANCHORS[mark.align]}"{extra}>{escape(mark.text)}</text>'
            )
        case Image():
            (left, top), (right, bottom) = place(mark.x, mark.y).tolist()
            return (
                f'<image x="{left:.1f}" y="{top:.1f}" width="{right - left:.1f}" '
                f'height="{bottom - top:.1f}" preserveAspectRatio="none" '
                'style="image-rendering:pixelated" '
                f'href="data:image/png;base64,{b64encode(_png(mark.greys)).decode()}"/>'
            )
        case Tip():
            said = f'data-tip="{escape(mark.text)}" data-topic="{escape(mark.topic)}"'
            return f"<g {said}>{written(mark.mark, place)}</g>"
        case Grip():
            anywhere = np.ones(len(mark.control.options))
            x, y = place(*(anywhere if at is None else at for at in (mark.x, mark.y))).T
            stops = [
                f' data-{name}="{" ".join(map(str, pixels.round(1).tolist()))}"'
                for name, given, pixels in [("x", mark.x, x), ("y", mark.y, y)]
                if given is not None
            ]
            return f'<g data-grip="{escape(mark.control.label)}"{"".join(stops)}/>'


def _paint(mark: Line | Area | Dots) -> str:
    """Ink and paper are the page's own, light or dark."""
    colour = {theme.INK: "currentColor", theme.PAPER: "Canvas"}.get(mark.colour, mark.colour)
    return f'="{colour}"' + (f' opacity="{mark.opacity:.2f}"' if mark.opacity < 1 else "")


def _listed(points: Array) -> str:
    return "%.1f,%.1f " * len(points) % tuple(points.ravel().tolist())


@cache
def _outline(shape: str, size: float) -> str:
    """A marker as path commands that start from its centre."""
    if shape == "o":
        return f"m{-size / 2:g} 0a1 1 0 0 0 {size:g} 0a1 1 0 0 0 {-size:g} 0"
    return f"m{_listed(np.diff(size * np.array(CORNERS[shape]), axis=0, prepend=0))}z"


def _png(greys: Array) -> bytes:
    """A grey PNG is three chunks. Pillow would write it, but a browser's Python has no Pillow."""
    header = struct.pack(">2I5B", *greys.shape[::-1], 8, 0, 0, 0, 0)
    rows = b"".join(b"\0" + row.tobytes() for row in greys)
    chunks = b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
