"""Move a view's real widgets, and read what the page would show."""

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
        *rows, picture = self.widget.children
        inputs = [getattr(row, "children", [row])[0] for row in rows]
        self.inputs = {widget.description: widget for widget in inputs}
        self.top = picture.children[1]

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
                yield [each.value for each in self.inputs.values()]
            widget.index = start

    @property
    def html(self):
        if hasattr(self.top, "link"):  # the browser would follow this link
            slider, trait = self.top.link.source
            return self.top.children[getattr(slider, trait)].value
        return self.top.value

    @property
    def sentence(self):
        return unescape(re.search(r"<p .*?>(.*)</p>", self.html)[1])

    def texts(self, panel):
        svg = self.html.split("<svg")[panel + 1]
        return [unescape(text) for text in re.findall(r"<text.*?>(.*?)</text>", svg)]

    def numbers(self, panel):
        """A panel's texts that are numbers, with percentages as shares."""
        found = [text.strip("<>").replace(",", "") for text in self.texts(panel)]
        return [
            float(text.strip("%")) / (100 if "%" in text else 1)
            for text in found
            if re.fullmatch(r"-?[\d.]+%?", text)
        ]
