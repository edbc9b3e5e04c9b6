"""The flower network's training, epoch by epoch (lesson 03)."""

import numpy as np

from beyond_accuracy.charts import flower_map
from beyond_accuracy.charts.axes import axis_around
from beyond_accuracy.charts.bars import bars, bars_panel
from beyond_accuracy.charts.lines import group, series
from beyond_accuracy.datasets import Cases
from beyond_accuracy.display import percent
from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.controls import slider
from beyond_accuracy.drawing.marks import Grip, Mark
from beyond_accuracy.drawing.panel import Axis, Panel
from beyond_accuracy.drawing.view import Frame, View
from beyond_accuracy.models import Model


def replay(model: Model, validation: Cases, start: int | None = None) -> View:
    """Step through the training of a model that sees only the petals, from this epoch."""
    if not model.epochs:
        raise ValueError("There is nothing to replay: train the model first.")
    # Most of the learning happens early, so both the slider and the axes linger there.
    start = model.epochs if start is None else start
    epochs = sorted({0, start, *np.geomspace(1, model.epochs, 70).round().astype(int).tolist()})
    control = slider("epoch", epochs, start)
    stages = [model.after(epoch) for epoch in epochs]
    sets = {"training": model.cases, "validation": validation}
    losses = [[stage.loss(cases) for stage in stages] for cases in sets.values()]
    accuracies = [[stage.accuracy(cases) for stage in stages] for cases in sets.values()]
    baseline = model.confusion(validation).baseline_accuracy

    x = np.log1p(epochs)
    ticks = {np.log1p(e): str(e) for e in (0, 1, 3, 10, 30, 100, 300, 1000) if e <= model.epochs}
    time = Axis(0, x[-1], "epoch", ticks)

    def curves(values: list[list[float]]) -> list[Mark]:
        lines = [series(theme.PLAIN + i, x, values[i], name) for i, name in enumerate(sets)]
        return [*lines, Grip(control, x)]

    panels = [
        flower_map.map_panel("The regions, with mistakes ringed", model.cases, height=240),
        Panel("The loss", time, axis_around([0, np.max(losses)], "loss"), curves(losses), 240),
        bars_panel("Accuracy now", [*sets, "its baseline"], 195),
        Panel(
            "Accuracy so far", time, Axis.share("accuracy", (0, 0.5, 1)), curves(accuracies), 195
        ),
    ]

    def draw(epoch: int) -> Frame:
        i = epochs.index(epoch)
        wrong = model.cases.take(stages[i].predict(model.cases) != model.cases.labels)
        now = [accuracies[0][i], accuracies[1][i], baseline]
        marks: list[list[Mark]] = [
            [*flower_map.regions(stages[i]), flower_map.rings(wrong)],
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
    return View(description, panels, [control], draw)
