"""Training the flower network: a replay of it (lesson 03), and a bench to vary it on (08)."""

from functools import cache

import numpy as np

from beyond_accuracy import datasets
from beyond_accuracy.datasets import Cases
from beyond_accuracy.drawing import maps, theme
from beyond_accuracy.drawing.charts import axis_around, bars, bars_panel, group, series
from beyond_accuracy.drawing.controls import choice, slider
from beyond_accuracy.drawing.marks import Mark
from beyond_accuracy.drawing.matrices import matrix_marks, matrix_panel
from beyond_accuracy.drawing.panel import Axis, Panel
from beyond_accuracy.drawing.view import Frame, View
from beyond_accuracy.metrics.table import percent
from beyond_accuracy.models import Model
from beyond_accuracy.network import LOSSES


def replay(model: Model, validation: Cases) -> View:
    """Step through the training of a model that sees only the petals."""
    if not model.epochs:
        raise ValueError("There is nothing to replay: train the model first.")
    # Most of the learning happens early, so both the slider and the axes linger there.
    epochs = sorted({0, *np.geomspace(1, model.epochs, 70).round().astype(int).tolist()})
    stages = [model.after(epoch) for epoch in epochs]
    sets = {"training": model.cases, "validation": validation}
    losses = [[stage.loss(cases) for stage in stages] for cases in sets.values()]
    accuracies = [[stage.accuracy(cases) for stage in stages] for cases in sets.values()]
    baseline = model.confusion(validation).baseline_accuracy

    x = np.log1p(epochs)
    ticks = {np.log1p(e): str(e) for e in (0, 1, 3, 10, 30, 100, 300, 1000) if e <= model.epochs}
    time = Axis(0, x[-1], "epoch", ticks)

    def curves(values: list[list[float]]) -> list[Mark]:
        return [series(theme.PLAIN + i, x, values[i], name) for i, name in enumerate(sets)]

    panels = [
        maps.map_panel("The regions, with mistakes ringed", model.cases, height=260),
        Panel("The loss", time, axis_around([0, np.max(losses)], "loss"), curves(losses), 260),
        bars_panel("Accuracy now", [*sets, "its baseline"], 200),
        Panel(
            "Accuracy so far", time, Axis.share("accuracy", (0, 0.5, 1)), curves(accuracies), 200
        ),
    ]

    def draw(epoch: int) -> Frame:
        i = epochs.index(epoch)
        wrong = model.cases.take(stages[i].predict(model.cases) != model.cases.labels)
        now = [accuracies[0][i], accuracies[1][i], baseline]
        marks: list[list[Mark]] = [
            [*maps.regions(stages[i]), maps.rings(wrong)],
            [group(theme.PLAIN + j, x[i], losses[j][i], size=9) for j in (0, 1)],
            bars(now, [theme.INK, theme.GREY, theme.GREY]),
            [group(theme.PLAIN + j, x[i], accuracies[j][i], size=9) for j in (0, 1)],
        ]
        return Frame(
            marks,
            f"At epoch {epoch} the training loss is {losses[0][i]:.3f}, and the model gets "
            f"{len(wrong)} of {len(model.cases)} training flowers wrong. "
            f"Validation accuracy is {percent(now[1])}, against a baseline of {percent(baseline)}.",
        )

    description = "Decision regions at one epoch, with the loss and accuracy over all the epochs."
    return View(description, panels, [slider("epoch", epochs, epochs[-1])], draw)


def workbench(train: Cases, fresh: Cases) -> View:
    """Retrain the flower network with other features, width, loss, balance and seed."""
    features = {
        "all four": tuple(datasets.MEASUREMENTS),
        "petals": tuple(maps.PETALS),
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
    panels = [
        matrix_panel(f"On {len(fresh):,} fresh flowers", train.classes, 240),
        bars_panel("The metrics", [*names, "accuracy", "baseline"], 240, right=78),
    ]

    @cache
    def draw(chosen: tuple[str, ...], loss: str, hidden: int, kept: int, seed: int) -> Frame:
        cases = train.only(*chosen).thin("borealis", kept)
        m = Model(cases, hidden, seed).train(loss=loss).confusion(fresh)
        recalls = m.per_class.recall
        colours = [*theme.SERIES_COLOURS[:3], theme.INK, theme.GREY]
        return Frame(
            [matrix_marks(m), bars([*recalls, m.accuracy, m.baseline_accuracy], colours)],
            f"Trained on {len(cases)} flowers, this network has an accuracy of "
            f"{percent(m.accuracy)} against a baseline of {percent(m.baseline_accuracy)}. "
            f"Its lowest recall is {percent(recalls.min())}, on {m.labels[recalls.argmin()]}.",
        )

    description = (
        "The confusion matrix, recalls and accuracy of a network with the chosen settings."
    )
    return View(description, panels, controls, draw)
