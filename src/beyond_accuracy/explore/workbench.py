"""A bench on which to vary the flower network (lesson 08)."""

from dataclasses import replace
from functools import cache

import numpy as np

from beyond_accuracy import datasets
from beyond_accuracy.charts import flower_map
from beyond_accuracy.charts.bars import bar_tip, bars, bars_panel
from beyond_accuracy.charts.matrices import matrix_marks, matrix_panel, picked_out, square
from beyond_accuracy.datasets import Cases
from beyond_accuracy.display import percent
from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.controls import choice, slider
from beyond_accuracy.drawing.view import Frame, View
from beyond_accuracy.models import Model
from beyond_accuracy.network import LOSSES


def workbench(train: Cases, fresh: Cases) -> View:
    """Retrain the flower network with other features, width, loss, balance and seed."""
    features = {
        "all four": tuple(datasets.MEASUREMENTS),
        "petals": tuple(flower_map.PETALS),
        "petal length": ("petal_length",),
        "sepals": ("sepal_length", "sepal_width"),
    }
    most = int(train.class_counts[0])
    controls = [
        choice("features", features),
        choice("loss", {name: name for name in LOSSES}),
        slider("hidden neurons", [1, 2, 3, 4, 8, 32], 12),
        slider("borealis kept", [n for n in (0, 1, 2, 3, 5, 10, 20) if n < most], most),
        slider("seed", range(10), 0),
    ]
    names = [f"{name} recall" for name in train.classes]
    n = len(train.classes)
    squares = {cell: square(*cell) for cell in np.ndindex(n, n)}
    asides = {name: picked_out(squares, [(i, j) for j in range(n)]) for i, name in enumerate(names)}
    asides["accuracy"] = picked_out(squares, [(i, i) for i in range(n)])
    panels = [
        replace(
            matrix_panel(f"On {len(fresh):,} fresh flowers", train.classes, 240), asides=asides
        ),
        bars_panel("The metrics", [*names, "accuracy", "baseline"], 240, right=78),
    ]

    @cache
    def draw(chosen: tuple[str, ...], loss: str, hidden: int, kept: int, seed: int) -> Frame:
        cases = train.only(*chosen).thin("borealis", kept)
        m = Model(cases, hidden, seed).train(loss=loss).confusion(fresh)
        recalls = m.per_class.recall
        colours = [*theme.SERIES_COLOURS[:3], theme.INK, theme.GREY]
        values = [*recalls, m.accuracy, m.baseline_accuracy]
        right, of = [*m.matrix.diagonal(), m.matrix.trace()], [*m.class_counts, m.n]
        tips = [
            bar_tip(panels[1], i, f"{name} = {right[i]:,} / {of[i]:,} = {percent(values[i])}", name)
            for i, name in enumerate(asides)
        ]
        return Frame(
            [matrix_marks(m), [*tips, *bars(values, colours)]],
            f"Trained on {len(cases)} flowers, this network has an accuracy of "
            f"{percent(m.accuracy)} against a baseline of {percent(m.baseline_accuracy)}. "
            f"Its lowest recall is {percent(recalls.min())}, on {m.labels[recalls.argmin()]}.",
        )

    description = (
        "The confusion matrix, recalls and accuracy of a network with the chosen settings."
    )
    return View(description, panels, controls, draw, slow=True)
