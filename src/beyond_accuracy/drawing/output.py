"""A view as a cell's output: the live widget, and a still for when its kernel has gone.

In an editor the still is SVG, which is quick to write, follows the theme, and can be read aloud.
A script that runs notebooks gets a PNG, which GitHub shows and nbval does not compare.
"""

from base64 import b64encode
from html import escape
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from IPython.display import display

from beyond_accuracy.display import LEFT_AT, RUN_UP_TO_HERE, STILL, WIDGET, as_html
from beyond_accuracy.drawing import notebook, svg
from beyond_accuracy.drawing.panel import size_of
from beyond_accuracy.drawing.player.parts import Position
from beyond_accuracy.drawing.theme import SCALE

if TYPE_CHECKING:
    from beyond_accuracy.drawing.view import View

# An image has no page to take its colours from, only whether that page is light or dark.
STANDALONE = (
    'xmlns="http://www.w3.org/2000/svg" '
    'style="color-scheme:light dark;color:CanvasText;background:Canvas"'
)


def bundle(view: "View") -> tuple[dict[str, Any], dict[str, Any]]:
    """The output's data and its metadata."""
    opening, editing = [control.index for control in view.controls], notebook.in_editor()
    as_svg = editing or not find_spec("matplotlib")
    data, metadata = (svg_still(view, opening), {}) if as_svg else _png_still(view, opening)
    if not (view.controls and notebook.can_be_live()):
        return data, STILL | metadata

    # Updating this output would draw its widget afresh, under the learner's hand. So a blank one
    # beside it holds the latest still, and `commands/saving.py` moves that across.
    blank = {"text/html": ""}
    holder = editing and display(blank, raw=True, display_id=True, metadata={LEFT_AT: {}})

    def left_at(position: Position) -> None:
        if holder:
            latest = {data[WIDGET]["model_id"]: svg_still(view, position)}
            holder.update(blank, raw=True, metadata={LEFT_AT: latest})

    data |= notebook.shown_live(view.widget(left_at))
    return data, STILL | metadata


def svg_still(view: "View", position: Position) -> dict[str, Any]:
    """Each panel is an `<img>`, because a notebook that is not trusted loses any `<svg>`."""
    marks, sentence = view.draw(*view.values_at(position))
    html = ""
    for panel, moving in zip(view.panels, marks, strict=True):
        content = svg.background(panel) + svg.layer(panel, moving)
        image = b64encode(svg.sheet(panel, content, STANDALONE).encode()).decode()
        alt = panel.title if html else view.description
        html += (
            f'<img src="data:image/svg+xml;base64,{image}" alt="{escape(alt)}" '
            f'width="{round(SCALE * panel.width)}" style="margin:0;vertical-align:top">'
        )
    html += "".join(f"<p>{as_html(text)}</p>" for text in (sentence, _note(view, position)) if text)
    width = round(SCALE * size_of(view.panels)[0]) + 2
    return {
        "text/html": f'<div style="max-width:{width}px">{html}</div>',
        "text/plain": f"{view.description}\n{sentence}".strip(),
    }


def _png_still(view: "View", position: Position) -> tuple[dict[str, Any], dict[str, Any]]:
    from beyond_accuracy.drawing.painting import paint

    frame = view.draw(*view.values_at(position))
    png, size = paint(view.panels, *frame, _note(view, position))._repr_png_()
    return {"image/png": png, "text/plain": repr(view)}, {"image/png": size | {"alt": repr(view)}}


def _note(view: "View", position: Position) -> str:
    pairs = zip(view.controls, position, strict=True)
    said = ", ".join(f"{c.label} {list(c.options)[i]}" for c, i in pairs if c.kind != "commit")
    return said and f"A still at {said}. To move it, click it and choose {RUN_UP_TO_HERE}."
