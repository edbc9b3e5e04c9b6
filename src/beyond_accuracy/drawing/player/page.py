"""A view on a web page, where no Python runs: all its frames are worked out ahead."""

import gzip
from base64 import b64encode
from html import escape
from itertools import accumulate
from operator import mul
from typing import TYPE_CHECKING

from beyond_accuracy.drawing.controls import Control
from beyond_accuracy.drawing.player import parts
from beyond_accuracy.webpage import page

if TYPE_CHECKING:
    from beyond_accuracy.drawing.view import View

MOST_FRAMES = 2100


def page_with_player(title: str, body: str, style: str = "") -> str:
    script = f'<script type="module">{parts.FOR_PAGES}</script>'
    return page(title, body + script, parts.STYLE + style)


def figure(view: "View") -> str:
    """The first control is live, and so are as many of the next as there is room for."""
    if not view.controls:
        return f"<figure>{parts.picture(view)}</figure>"
    needed = accumulate((len(control.options) for control in view.controls), mul)
    live = 1 if view.slow else max(1, sum(frames <= MOST_FRAMES for frames in needed))
    packed = gzip.compress(parts.frames(view, parts.reach(view, live)).encode(), 6, mtime=0)
    rest = view.controls[live:]
    fixed = ", ".join(f"{c.label} {c.start}" for c in rest if c.kind != "commit")
    note = (
        f"<figcaption>Fixed here: {escape(fixed)}. The notebook has all the controls.</figcaption>"
    )
    return (
        f'<figure class="beyond-accuracy-view" data-frames="{b64encode(packed).decode()}" '
        f'data-fixed="{[control.index for control in rest]}">'
        f'<div class="ba-controls">{"".join(map(_control, view.controls[:live]))}</div>'
        f"{parts.picture(view)}{note if fixed else ''}</figure>"
    )


def _control(control: Control) -> str:
    """A list of the options and, for a slider, a slider beside it. Both have an index as value."""
    named = f'aria-label="{escape(control.label)}" autocomplete="off"'
    options = [
        f'<option value="{i}"{" selected" * (i == control.index)}>{escape(text)}</option>'
        for i, text in enumerate(control.options)
    ]
    slider = f'<input type="range" max="{len(options) - 1}" value="{control.index}" {named}>'
    return (
        f'<div class="ba-control"><span aria-hidden="true">{escape(control.label)}</span>'
        f"{slider * (control.kind == 'slider')}<select {named}>{''.join(options)}</select></div>"
    )
