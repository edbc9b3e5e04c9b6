"""Widgets as a cell's output: showing them where that is possible, and closing them after."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from IPython.core.getipython import get_ipython

from beyond_accuracy.display import WIDGET

if TYPE_CHECKING:
    from ipywidgets import Box, Widget

_shown: dict[str, list[tuple[str, "Widget"]]] = {}  # for each cell: (run, widget)


def in_editor() -> bool:
    """Whether a person is running this cell. Editors say which cell it is, and scripts do not."""
    return "cellId" in _request().get("metadata", {})


def _request() -> dict[str, Any]:
    kernel = getattr(get_ipython(), "kernel", None)
    return kernel.get_parent() if kernel else {}


def can_be_live() -> bool:
    """Our widgets need ipywidgets 8. Colab has 7."""
    import ipywidgets

    return not ipywidgets.__version__.startswith("7.")


def shown_live(widget: "Widget") -> dict[str, Any]:
    """The part of an output that shows a widget."""
    if in_editor():
        _close_earlier_runs(widget)
    return {WIDGET: widget.get_view_spec()}


def _close_earlier_runs(widget: "Widget") -> None:
    """Close what this cell showed before. Widgets live until they are closed."""
    about, run = _request()["metadata"], _request()["header"]["msg_id"]
    earlier = _shown.pop(about["cellId"], [])
    for cell in about.get("deletedCells", []):
        earlier += _shown.pop(cell, [])
    for its_run, old in earlier:
        if its_run != run:
            close(old)
    _shown[about["cellId"]] = [*(entry for entry in earlier if entry[0] == run), (run, widget)]


def replace_children(box: "Box", children: list["Widget"]) -> None:
    old, box.children = box.children, children
    for child in old:
        close(child)


def close(widget: "Widget") -> None:
    for part in dict.fromkeys(_parts(widget)):
        part.close()


def _parts(widget: "Widget") -> Iterator["Widget"]:
    yield widget
    for child in getattr(widget, "children", ()):
        yield from _parts(child)
    yield from (getattr(widget, name) for name in ("layout", "style") if hasattr(widget, name))
