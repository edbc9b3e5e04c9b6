"""The one description behind every picture in the course, still or live."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from beyond_accuracy.display import listed
from beyond_accuracy.drawing.controls import Control
from beyond_accuracy.drawing.marks import Mark
from beyond_accuracy.drawing.panel import Panel
from beyond_accuracy.drawing.player.parts import Position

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
    slow: bool = False  # so a frame is drawn only when it is needed, and never ahead

    @classmethod
    def fixed(cls, description: str, *panels: Panel) -> "View":
        """A picture with nothing to move."""
        return cls(description, panels, [], lambda: Frame([[] for _ in panels]))

    @property
    def start(self) -> list[Any]:
        return [control.value for control in self.controls]

    @property
    def controls_abreast(self) -> int:
        """Three controls line up in a column. Other numbers pair off, to save height."""
        return 1 if len(self.controls) in (1, 3) else 2

    def values_at(self, position: Position) -> list[Any]:
        return [c.values[i] for c, i in zip(self.controls, position, strict=True)]

    def widget(self, left_at: Callable[[Position], None] = lambda _: None) -> "Widget":
        from beyond_accuracy.drawing.player.widget import build  # a report has no use for widgets

        return build(self, left_at)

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

    def __repr__(self) -> str:
        return f"{self.description}\n{self.draw(*self.start).sentence}".strip()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from beyond_accuracy.drawing.output import bundle

        return bundle(self)
