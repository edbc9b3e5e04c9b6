"""An upload button whose limit is the same on any Jupyter server."""

from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Int

from beyond_accuracy.predictions.formats import Source
from beyond_accuracy.predictions.limits import MOST_UPLOAD_MB


class Upload(AnyWidget):
    """The browser sends the file's name and size, and then its pieces, if it is small enough."""

    _esm = Path(__file__).with_suffix(".js").read_text("utf-8")
    most_mb = Int(MOST_UPLOAD_MB).tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.received = bytearray()

    def take(self, message: dict[str, Any], pieces: list[memoryview]) -> Source | None:
        """Gives the file, once all of it is here."""
        if message["size"] > MOST_UPLOAD_MB * 2**20:
            raise ValueError(f"An upload can be up to {MOST_UPLOAD_MB} MB. Type this file's path.")
        if "start" not in message:
            self.received = bytearray()
        elif message["start"] != len(self.received):
            raise ValueError("Part of the upload was lost. Try again, or type the file's path.")
        self.received += b"".join(pieces)
        if len(self.received) < message["size"]:
            return None
        whole, self.received = bytes(self.received), bytearray()
        return Source(Path(message["name"]), upload=whole)
