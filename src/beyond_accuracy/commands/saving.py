"""A widget dies with its kernel, so a saved notebook keeps each view's still picture instead.

Installing the package makes this an extension of any Jupyter server in the same environment.
"""

from typing import Any

from beyond_accuracy.display import LEFT_AT, STILL, WIDGET


def keep_stills(notebook: dict[str, Any]) -> None:
    """Give each of the course's outputs its latest still, and no widget. Others are left alone."""
    cells = [cell for cell in notebook.get("cells", []) if cell.get("outputs")]
    latest: dict[str, Any] = {}
    for cell in cells:
        for output in cell["outputs"]:
            latest |= output.get("metadata", {}).get(LEFT_AT, {})
        cell["outputs"] = [o for o in cell["outputs"] if LEFT_AT not in o.get("metadata", {})]

    outputs = [output for cell in cells for output in cell["outputs"]]
    ours = [output for output in outputs if STILL.items() <= output.get("metadata", {}).items()]
    for output in ours:
        widget = output["data"].pop(WIDGET, {})
        output["data"].update(latest.get(widget.get("model_id"), {}))
    if ours and not any(WIDGET in output.get("data", {}) for output in outputs):
        notebook.get("metadata", {}).pop("widgets", None)


def before_save(model: dict[str, Any], **_: Any) -> None:
    """Jupyter's `pre_save_hook`."""
    if model.get("type") == "notebook" and model.get("content"):
        keep_stills(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(before_save)
