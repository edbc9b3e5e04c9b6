"""A view on a web page, where no Python runs: all its frames are worked out ahead."""

import gzip
from base64 import b64encode
from html import escape
from itertools import product
from math import prod
from typing import TYPE_CHECKING

from beyond_accuracy.drawing.controls import Control
from beyond_accuracy.drawing.player import parts
from beyond_accuracy.webpage import page

if TYPE_CHECKING:
    from beyond_accuracy.drawing.view import View

MOST_FRAMES = 12_000


def page_with_player(title: str, body: str, style: str = "") -> str:
    script = f'<script type="module">{parts.FOR_PAGES}</script>'
    return page(title, body + script, parts.STYLE + style)


def figure(view: "View") -> str:
    """Every control is there. Where all their frames would be too many, some have fewer stops."""
    if not view.controls:
        return f"<figure>{parts.picture(view)}</figure>"
    positions = _one_change_at_a_time(view) if view.slow else _thinned(view)
    packed = gzip.compress(parts.frames(view, positions).encode(), 6, mtime=0)
    stops = [sorted(set(used)) for used in zip(*positions, strict=True)]
    last = escape(view.controls[-1].label)
    note = f"<figcaption>On this page, one setting changes at a time, with any {last}.</figcaption>"
    return (
        f'<figure class="beyond-accuracy-view" data-frames="{b64encode(packed).decode()}">'
        f'<div class="ba-controls">{"".join(map(_control, view.controls, stops))}</div>'
        f"{parts.picture(view)}{note if view.slow else ''}</figure>"
    )


def _thinned(view: "View") -> list[parts.Position]:
    """The first control keeps every stop. Other sliders keep their ends, and each nth between."""

    def stops(control: Control, n: int) -> list[int]:
        every = range(len(control.options))
        if control is view.controls[0] or control.kind != "slider":
            return list(every)
        return [i for i in every if i in (0, every[-1]) or (i - control.index) % n == 0]

    for n in 1, 2, 5, 10, 100:
        kept = [stops(control, n) for control in view.controls]
        if prod(map(len, kept)) <= MOST_FRAMES:
            break
    return list(product(*kept))


def _one_change_at_a_time(view: "View") -> list[parts.Position]:
    """From how it opens, and with the last control anywhere."""
    *others, last = (range(len(control.options)) for control in view.controls)
    opening = tuple(control.index for control in view.controls[:-1])
    changed = {(*opening[:c], i, *opening[c + 1 :]) for c, each in enumerate(others) for i in each}
    return [(*position, i) for position in sorted(changed | {opening}) for i in last]


def _control(control: Control, stops: list[int]) -> str:
    """A list of the options and, for a slider or a commit, another way to set that list."""
    label, texts = escape(control.label), list(control.options)
    named = f'aria-label="{label}" autocomplete="off"'
    options = "".join(
        f'<option value="{i}"{" selected" * (i == control.index)}>{escape(texts[i])}</option>'
        for i in stops
    )
    if control.kind == "commit":
        inside = f"<button>{label}</button><select hidden {named}>{options}</select>"
    else:
        reach = f'max="{len(stops) - 1}" value="{stops.index(control.index)}"'
        slider = f'<input type="range" {reach} {named}>' * (control.kind == "slider")
        inside = (
            f'<span aria-hidden="true">{label}</span>{slider}<select {named}>{options}</select>'
        )
    return f'<div class="ba-control">{inside}</div>'
