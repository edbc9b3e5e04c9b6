"""A view in a notebook: ipywidgets controls, and one player that follows them in the browser."""

from collections.abc import Callable
from itertools import chain
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
from anywidget import AnyWidget
from traitlets import Any as Anything
from traitlets import Bool, Bytes, Unicode

from beyond_accuracy.drawing.controls import Control
from beyond_accuracy.drawing.player import parts
from beyond_accuracy.drawing.theme import GREEN

if TYPE_CHECKING:
    from beyond_accuracy.drawing.view import View


class Player(AnyWidget):
    """It opens with all the frames of the first control, and asks for others ahead of need."""

    _esm = parts.FOR_WIDGETS
    _css = parts.STYLE
    picture = Unicode().tag(sync=True)
    frames = Bytes().tag(sync=True)
    controls = Anything().tag(sync=True)
    slow = Bool().tag(sync=True)


def build(view: "View", left_at: Callable[[parts.Position], None]) -> widgets.VBox:
    """`left_at` hears of the controls' positions whenever they come to rest."""
    label_width = max(len(control.label) for control in view.controls if control.kind != "commit")
    rows = [_row(control, label_width) for control in view.controls]
    for widget in chain(*rows):  # an echo that came late would put a control back where it had been
        widget._index_metadata = widget._value_metadata = {"echo_update": False}
    player = Player(
        picture=parts.picture(view),
        frames=parts.frames(view, parts.reach(view, 0 if view.slow else 1)).encode(),
        controls=[
            {
                "label": control.label,
                "size": len(control.options),
                "commits": control.kind == "commit",
                "ids": [widget.model_id for widget in row],
            }
            for control, row in zip(view.controls, rows, strict=True)
        ],
        slow=view.slow,
    )

    def answer(asker: widgets.Widget, message: dict[str, Any], _: object) -> None:
        if "draw" in message:
            asker.send(parts.frames(view, message["draw"]))
        else:
            left_at(message["left"])

    # Messages go by way of the first control. An anywidget drops all of its own for good, if a
    # busy browser takes over two seconds to load its script.
    rows[0][0].on_msg(answer)
    abreast = f"ba-{view.controls_abreast}-abreast"
    above = widgets.Box([widgets.HBox(row) for row in rows], _dom_classes=["ba-controls", abreast])
    return widgets.VBox([above, player], _dom_classes=["beyond-accuracy-view"])


def _row(control: Control, label_width: int) -> list[widgets.Widget]:
    if control.kind == "commit":
        return [widgets.ToggleButton(description=control.label)]
    shared = {
        "options": list(control.options),
        "index": control.index,
        "description": control.label,
    }
    style = {"description_width": f"{label_width + 1}ch"}
    if control.kind == "choice":
        return [widgets.RadioButtons(orientation="horizontal", style=style, **shared)]
    # A slider's own readout can be typed over to no effect. A drop-down sets an exact value.
    return [
        widgets.SelectionSlider(readout=False, style=style | {"handle_color": GREEN}, **shared),
        widgets.Dropdown(style={"description_width": "0"}, **shared),
    ]
