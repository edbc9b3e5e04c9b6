"""The one description behind every picture in the course, still or live."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from beyond_accuracy.display import RUN_UP_TO_HERE, STILL, WIDGET, listed
from beyond_accuracy.drawing import svg
from beyond_accuracy.drawing.controls import Control
from beyond_accuracy.drawing.marks import Mark
from beyond_accuracy.drawing.panel import Panel, size_of

if TYPE_CHECKING:
    from ipywidgets import Widget
    from matplotlib.figure import Figure


class Frame(NamedTuple):
    """One state of a view: the moving marks for each panel, and its key numbers in a sentence."""

    marks: Sequence[Sequence[Mark]]
    sentence: str = ""


@dataclass(frozen=True, repr=False, eq=False)
class View:
    """Panels, controls, and a function from the controls' values to a frame."""

    description: str  # for those who cannot see the picture
    panels: Sequence[Panel]
    controls: Sequence[Control]
    draw: Callable[..., Frame]

    @classmethod
    def fixed(cls, description: str, *panels: Panel) -> "View":
        """A picture with nothing to move."""
        return cls(description, panels, [], lambda: Frame([[] for _ in panels]))

    @property
    def start(self) -> list[Any]:
        return [control.value for control in self.controls]

    def background(self) -> str:
        """What never moves, as HTML."""
        role = f'role="img" aria-label="{escape(self.description)}"'
        return self._grid([svg.sheet(panel, svg.background(panel)) for panel in self.panels], role)

    def overlay(self, *values: Any) -> str:
        """One frame, as HTML to lay over the background."""
        marks, sentence = self.draw(*values)
        panels = [
            svg.sheet(panel, "".join(svg.written(m, panel.place) for m in moving))
            for panel, moving in zip(self.panels, marks, strict=True)
        ]
        style = (
            "margin:4px 8px;padding:6px 10px;min-height:3em;max-width:57.5em;"
            "font-size:var(--caption,14px);line-height:1.5;background:#8a939b26"
        )
        caption = f'<p style="{style}">{escape(sentence)}</p>' if sentence else ""
        return self._grid(panels) + caption

    def html(self) -> str:
        """The view as it opens, as HTML that needs no kernel."""
        stacked = (
            f'<div style="grid-area:1/1">{self.background()}</div>'
            f'<div style="grid-area:1/1" class="frame">{self.overlay(*self.start)}</div>'
        )
        return f'<div style="display:grid;grid-template-columns:100%">{stacked}</div>'

    def widget(self) -> "Widget":
        from beyond_accuracy.drawing import live  # an HTML report has no use for ipywidgets

        return live.build(self.controls, self.background(), self.overlay)

    def figure(self, **settings: Any) -> "Figure":
        """A matplotlib figure, as in `figure(threshold=0.31)`. Other controls are as they open."""
        from beyond_accuracy.drawing.painting import paint

        names = [control.name for control in self.controls]
        if unknown := [name for name in settings if name not in names]:
            ours = f"Its controls are {listed(names)}." if names else "It has no controls."
            raise ValueError(f"This view has no control {unknown[0]!r}. {ours}")
        values = [
            control.find(settings.get(control.name, control.start)) for control in self.controls
        ]
        return paint(self.panels, *self.draw(*values))

    def still(self) -> tuple[bytes, dict[str, Any]]:
        """The view as it opens, as a picture that needs no kernel."""
        from beyond_accuracy.drawing.painting import paint

        settings = ", ".join(f"{c.label} {c.start}" for c in self.controls if c.kind != "commit")
        note = f"A still at {settings}. To move it, click it and choose {RUN_UP_TO_HERE}."
        return paint(self.panels, *self.draw(*self.start), note if settings else "")._repr_png_()

    def _grid(self, panels: list[str], attributes: str = "") -> str:
        """Two panels abreast, or one on a phone. A page may set `--room` to enlarge them."""
        width, height = size_of(self.panels)
        shape = width / height
        fitted = f"(var(--room,0px) - {40 * len(self.controls)}px) * {shape:.2f}"
        style = (
            "display:grid;align-items:start;"
            "grid-template-columns:repeat(auto-fit,minmax(max(min(100%,320px),40%),1fr));"
            f"max-width:clamp({width}px * var(--least,1.05),{fitted},{width * 1.55:g}px)"
        )
        return f'<div {attributes} style="{style}">{"".join(panels)}</div>'

    def __repr__(self) -> str:
        return f"{self.description}\n{self.draw(*self.start).sentence}".strip()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget for a running kernel, and a still picture for every other reader."""
        from beyond_accuracy.drawing import live

        (png, size), text, widget = self.still(), repr(self), self.widget()
        live.close_when_cell_reruns(widget)
        data = {
            WIDGET: widget.get_view_spec(),
            "image/png": png,
            "text/plain": text,
        }
        return data, {"image/png": size | {"alt": text}} | STILL
