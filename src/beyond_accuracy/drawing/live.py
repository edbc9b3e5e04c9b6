"""A view as ipywidgets: its controls above a background, with the current frame laid on top."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from beyond_accuracy.drawing.controls import Control
from beyond_accuracy.drawing.theme import GREEN

_shown: dict[str, list[tuple[str, widgets.Widget]]] = {}  # for each cell: (run, widget)


def build(
    controls: Sequence[Control], background: str, overlay: Callable[..., str]
) -> widgets.VBox:
    """With one control, every frame is sent ahead and the browser switches between them.

    With several there are too many combinations, so the kernel draws each frame when asked.
    """
    label_width = max(
        (len(control.label) for control in controls if control.kind != "commit"), default=0
    )
    inputs = [_input(control, label_width) for control in controls]
    rows = [_with_readout(w) if isinstance(w, widgets.SelectionSlider) else w for w in inputs]
    layer = widgets.Layout(grid_area="1 / 1", width="100%", margin="0")
    style = widgets.widget_string.HTMLStyle()

    def html(content: str) -> widgets.HTML:
        return widgets.HTML(content, layout=layer, style=style)

    if len(controls) == 1:
        frames = [html(overlay(value)) for value in controls[0].options.values()]
        top = widgets.Stack(frames, selected_index=inputs[0].index, layout=layer)
        top.link = widgets.jsdlink((inputs[0], "index"), (top, "selected_index"))
        # The browser still tells the kernel of each move, and sends the next only after a reply.
        # Handling those replies halves its frame rate, so we reply to at most ten a second.
        top.observe(lambda _: time.sleep(0.1), "selected_index")
    else:

        def current() -> str:
            return overlay(*(widget.value for widget in inputs))

        top = html(current())
        for widget in inputs:
            widget.observe(lambda _: top.set_trait("value", current()), "value")
        if controls and controls[-1].kind == "commit":
            parts = [part for row in rows for part in _parts(row) if hasattr(part, "disabled")]
            inputs[-1].observe(lambda _: [w.set_trait("disabled", True) for w in parts], "value")

    picture = widgets.GridBox([html(background), top], layout={"grid_template_columns": "100%"})
    return widgets.VBox([*rows, picture]).add_class("beyond-accuracy-view")


def _input(control: Control, label_width: int) -> widgets.Widget:
    if control.kind == "commit":
        return widgets.ToggleButton(description=control.label, layout={"width": "24em"})
    settings: dict[str, Any] = {
        "options": list(control.options.items()),
        "index": list(control.options).index(control.start),
        "description": control.label,
        "style": {"description_width": f"{label_width + 1}ch"},
        "layout": {"width": "auto"},
    }
    if control.kind == "slider":
        settings["style"]["handle_color"] = GREEN
        settings["layout"] |= {"flex": "1"}
        return widgets.SelectionSlider(readout=False, **settings)
    settings["layout"] |= {"flex_flow": "row", "align_items": "baseline"}
    return widgets.RadioButtons(orientation="horizontal", **settings)


def _with_readout(slider: widgets.SelectionSlider) -> widgets.HBox:
    """A slider's own readout can be typed over to no effect. A drop-down sets an exact value."""
    labels = [label for label, _ in slider.options]
    width = f"calc({max(6, *map(len, labels))}ch + 48px)"
    readout = widgets.Dropdown(options=labels, index=slider.index, layout={"width": width})
    readout.description, readout.style.description_width = (
        slider.description,
        "0",
    )  # heard, not seen
    row = widgets.HBox([slider, readout], layout={"max_width": "calc(59 * var(--caption, 14px))"})
    row.link = widgets.jslink((slider, "index"), (readout, "index"))
    return row


def close_when_cell_reruns(widget: widgets.Widget) -> None:
    """Close what earlier runs of this cell showed. Widgets live until they are closed."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    about = request.get("metadata", {})
    if "cellId" not in about:
        return
    run = request["header"]["msg_id"]
    earlier = _shown.pop(about["cellId"], [])
    for cell in about.get("deletedCells", []):
        earlier += _shown.pop(cell, [])
    for its_run, old in earlier:
        if its_run != run:
            close(old)
    _shown[about["cellId"]] = [*(entry for entry in earlier if entry[0] == run), (run, widget)]


def replace_children(box: widgets.Box, children: list[widgets.Widget]) -> None:
    old, box.children = box.children, children
    for child in old:
        close(child)


def close(widget: widgets.Widget) -> None:
    for part in dict.fromkeys(_parts(widget)):
        part.close()


def _parts(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    if hasattr(widget, "link"):
        yield widget.link
    yield widget
    for child in getattr(widget, "children", ()):
        yield from _parts(child)
    yield from (getattr(widget, name) for name in ("layout", "style") if hasattr(widget, name))
