"""What the player is given: a picture with room for its frames, and the frames."""

import json
from collections.abc import Iterable, Sequence
from html import escape
from importlib.resources import files
from itertools import product
from typing import TYPE_CHECKING

from beyond_accuracy.drawing import svg
from beyond_accuracy.drawing.marks import Mark
from beyond_accuracy.drawing.panel import Panel, size_of
from beyond_accuracy.drawing.theme import SCALE

if TYPE_CHECKING:
    from beyond_accuracy.drawing.view import View

Position = Sequence[int]  # of each control, among its options


def _source(*names: str) -> str:
    return "\n".join(files(__package__).joinpath(name).read_text("utf-8") for name in names)


STYLE = _source("player.css")
FOR_WIDGETS = _source("player.js", "pointing.js", "widget.js")
FOR_PAGES = _source("player.js", "pointing.js", "page.js")


def picture(view: "View") -> str:
    """The view as it opens, without its controls. A page may set `--zoom` to enlarge it."""
    marks, sentence = view.draw(*view.start)
    width = size_of(view.panels)[0]
    room = f"--natural:{width}px;max-width:calc(var(--natural) * var(--zoom,{SCALE}))"
    panels = [_panel(p, moving, width) for p, moving in zip(view.panels, marks, strict=True)]
    caption = f'<p class="ba-sentence" aria-live="polite">{escape(sentence)}</p>'
    return (
        f'<div class="ba-picture" role="group" aria-label="{escape(view.description)}">'
        f'<div style="display:flex;flex-wrap:wrap;{room}">{"".join(panels)}</div>'
        f"{caption if sentence else ''}</div>"
    )


def _panel(panel: Panel, moving: Sequence[Mark], row: int) -> str:
    """It shares a row in proportion to its width, until its text would get small."""
    layers = f'{svg.background(panel)}<g class="ba-frame">{svg.layer(panel, moving)}</g>'
    for topic, marks in panel.asides.items():
        layers += f'<g data-aside="{escape(topic)}" display="none">{svg.layer(panel, marks)}</g>'
    style = (
        f"flex:{panel.width} {99 * panel.width / row:.1f}%;line-height:0;"
        f"min-width:min(100%,{0.88 * panel.width:.0f}px)"
    )
    return (
        f'<div class="ba-panel" role="img" aria-label="{escape(panel.title)}" style="{style}" '
        f'data-area="{list(map(list, panel.area))}">{svg.sheet(panel, layers)}</div>'
    )


def reach(view: "View", moving: int) -> Iterable[Position]:
    """Every position of the first few controls, with the others as they open."""
    stops = [range(len(control.options)) for control in view.controls[:moving]]
    return product(*stops, *([control.index] for control in view.controls[moving:]))


def frames(view: "View", positions: Iterable[Position]) -> str:
    """As JSON. Frames have much in common, so each is numbers in one list of pieces of SVG."""
    pieces: dict[str, int] = {}
    numbered: dict[tuple[Panel, Mark], int] = {}  # a mark that a view reuses is written once

    def number(panel: Panel, mark: Mark) -> int:
        if (panel, mark) not in numbered:
            numbered[panel, mark] = pieces.setdefault(svg.written(mark, panel.place), len(pieces))
        return numbered[panel, mark]

    drawn = {}
    for position in positions:
        marks, sentence = view.draw(*view.values_at(position))
        pairs = zip(view.panels, marks, strict=True)
        numbers = [[number(panel, mark) for mark in moving] for panel, moving in pairs]
        drawn[",".join(map(str, position))] = [sentence, *numbers]
    return json.dumps({"pieces": list(pieces), "frames": drawn}, separators=(",", ":"))
