"""Move a view's real widgets, and read what the page would show."""

import json
import re
from html import unescape
from io import BytesIO
from unittest.mock import patch

import numpy as np
import PIL.Image
from matplotlib.backends.backend_agg import RendererAgg


def inked(png):
    """True for each pixel that is not white."""
    return np.asarray(PIL.Image.open(BytesIO(png)).convert("RGB")).min(axis=2) < 200


def text_in_still(view):
    """The lines that matplotlib really draws, none of which it may take for a formula."""
    with patch.object(RendererAgg, "draw_text", autospec=True) as draw:
        view.figure()._repr_png_()
    assert not any(call.kwargs["ismath"] for call in draw.call_args_list)
    return [call.args[4] for call in draw.call_args_list]


class Watched:
    def __init__(self, view):
        self.view = view
        self.widget = view.widget()
        above, self.player = self.widget.children
        self.inputs = {row.children[0].description: row.children[0] for row in above.children}

    @property
    def position(self):
        return [int(getattr(widget, "index", widget.value)) for widget in self.inputs.values()]

    @property
    def frame(self):
        """The sentence and each panel's SVG, from the opening frames or by asking the kernel."""
        sent, key = json.loads(self.player.frames), ",".join(map(str, self.position))
        if key not in sent["frames"]:
            first = next(iter(self.inputs.values()))
            with patch.object(first, "send") as send:
                first._handle_custom_msg({"draw": [self.position]}, [])
            sent = json.loads(send.call_args.args[0])
        sentence, *panels = sent["frames"][key]
        return sentence, ["".join(sent["pieces"][i] for i in panel) for panel in panels]

    def set(self, label, shown):
        self.inputs[label].label = shown
        return self

    def ends(self):
        """Put each control at each of its ends in turn, yielding the values of them all."""
        for control in self.view.controls:
            if control.kind == "commit":
                continue
            widget = self.inputs[control.label]
            start = widget.index
            for end in 0, len(widget.options) - 1:
                widget.index = end
                yield self.view.values_at(self.position)
            widget.index = start

    @property
    def html(self):
        return "".join(self.frame[1]) + self.sentence

    @property
    def sentence(self):
        return self.frame[0]

    def texts(self, panel):
        svg = self.frame[1][panel]
        return [unescape(text) for text in re.findall(r"<text.*?>(.*?)</text>", svg)]

    def numbers(self, panel):
        """A panel's texts that are numbers, with percentages as shares."""
        found = [text.strip("<>").replace(",", "") for text in self.texts(panel)]
        return [
            float(text.strip("%")) / (100 if "%" in text else 1)
            for text in found
            if re.fullmatch(r"-?[\d.]+%?", text)
        ]
