"""One flower on a map of decision regions (lesson 02)."""

import numpy as np

from beyond_accuracy.charts import flower_map
from beyond_accuracy.charts.bars import bars, bars_panel
from beyond_accuracy.display import percent
from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.controls import slider
from beyond_accuracy.drawing.marks import Dots, Grip
from beyond_accuracy.drawing.view import Frame, View
from beyond_accuracy.models import Model


def regions(model: Model) -> View:
    """Move one flower across the decision regions of a model that sees only the petals."""
    across, up = sliders = [
        slider("petal length", np.linspace(0.5, 7.5, 71), 4.8, ".1f"),
        slider("petal width", np.linspace(0.1, 2.9, 29), 1.6, ".1f"),
    ]
    grips = Grip(across, x=across.values), Grip(up, y=up.values)
    panels = [
        flower_map.map_panel("The decision regions", model.cases, flower_map.regions(model)).adding(
            *grips
        ),
        bars_panel("The probabilities for your flower", model.classes, 300),
    ]

    def draw(length: float, width: float) -> Frame:
        given = model.probabilities([length, width])
        return Frame(
            [
                [Dots(length, width, shape="*", size=24)],
                bars(given.tolist(), theme.SERIES_COLOURS[:3]),
            ],
            f"For a petal {length} cm long and {width} cm wide (the star), the largest probability "
            f"is {percent(given.max())}, so the answer is {model.predict([length, width])}.",
        )

    description = (
        "A map of petal length and width, divided into a region for each species, with the "
        "training flowers and one flower to move. Beside it are that flower's probabilities."
    )
    return View(description, panels, sliders, draw)
