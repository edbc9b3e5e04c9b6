"""A browser and matplotlib put each kind of mark in the same place."""

import numpy as np
import pytest
from pytest import approx
from watching import inked

from beyond_accuracy.drawing import svg, theme
from beyond_accuracy.drawing.marks import Area, Dots, Image, Line, Text
from beyond_accuracy.drawing.painting import SHARPNESS, paint
from beyond_accuracy.drawing.panel import Axis, Panel

MARKS = {
    "line": Line([1, 4], [2, 30], width=4),
    "area": Area([1, 4, 3], [2, 5, 30], theme.BLUE),
    **{f"dots {shape}": Dots([1, 3], [5, 30], shape=shape, size=24) for shape in "os^Dv*"},
    "rings": Dots([1, 3], [5, 30], size=24, hollow=True),
    **{a: Text(2, 30, "Hamburg", a, 20, right=9, up=-14) for a in ("left", "center", "right")},
    "turned": Text(2, 20, "Hamburg", size=20, turned=True),
    "image": Image((1, 4), (30, 2), np.array([[1.0, 0.0], [0.0, 0.0]])),
}


def extent(pixels, scale):
    """The left, right, top and bottom of the ink, in the panel's own pixels."""
    rows, columns = pixels.nonzero()
    return np.array([columns.min(), columns.max() + 1, rows.min(), rows.max() + 1]) / scale


@pytest.mark.parametrize(
    "name, log", [(name, log) for name in MARKS for log in {False, name != "image"}]
)
def test_a_mark_lands_in_the_same_place_live_and_still(browser, name, log):
    panel = Panel("", Axis(0, 5), Axis(1, 50, log=log))
    page = browser.new_page(viewport={"width": theme.PANEL_WIDTH, "height": panel.height})
    drawing = svg.sheet(panel, svg.written(MARKS[name], panel.place))
    page.set_content(f'<body style="margin:0">{drawing}</body>')
    live = extent(inked(page.screenshot()), 1)
    page.close()
    still = extent(inked(paint([panel], [[MARKS[name]]])._repr_png_()[0]), SHARPNESS)
    assert live == approx(still, abs=2)
