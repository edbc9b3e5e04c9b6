"""An upload button that knows of a file before it arrives, and so can refuse a large one.

Jupyter drops a message that is too large, and tells nobody. So the browser also sends a short
notice of the file, which gets to the kernel first.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from traitlets import List

from beyond_accuracy.drawing import notebook
from beyond_accuracy.predictions.formats import Source
from beyond_accuracy.predictions.limits import MOST_UPLOAD_MB


class Notice(widgets.Label):  # type: ignore[misc]
    """Linked to an upload, `files` is sent as plain JSON: the name and size, with no content."""

    files: List[dict[str, Any]] = List().tag(sync=True)


class Upload:
    def __init__(self, chosen: Callable[[Any], None], arrived: Callable[[Any], None]) -> None:
        self.chosen, self.arrived = chosen, arrived
        self.box = widgets.HBox()
        self.reset()

    def reset(self) -> None:
        self.button = widgets.FileUpload(
            description=f"or upload (up to {MOST_UPLOAD_MB} MB)", layout={"width": "20em"}
        )
        self.notice = Notice()
        self.notice.link = widgets.jsdlink((self.button, "value"), (self.notice, "files"))
        self.notice.observe(self.chosen, "files")
        self.button.observe(self.arrived, "value")
        notebook.replace_children(self.box, [self.button, self.notice])

    @property
    def name(self) -> str:
        return self.notice.files[0]["name"]

    def check_size(self) -> None:
        if self.notice.files[0]["size"] > MOST_UPLOAD_MB * 2**20:
            self.reset()  # the old one would wait for ever to hear that its file arrived
            raise ValueError(f"An upload can be up to {MOST_UPLOAD_MB} MB. Type this file's path.")

    def source(self) -> Source:
        (file,) = self.button.value
        return Source(Path(file.name), upload=bytes(file.content))
