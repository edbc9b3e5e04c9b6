"""Two models on both curves (lesson 09)."""

from collections.abc import Mapping

from beyond_accuracy.charts import curves
from beyond_accuracy.charts.lines import group
from beyond_accuracy.charts.sliders import threshold_slider
from beyond_accuracy.display import percent
from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.marks import Dots, Mark
from beyond_accuracy.drawing.view import Frame, View
from beyond_accuracy.metrics.scores import Scores


def two_curves(named: Mapping[str, Scores], start: float | None = None) -> View:
    """One threshold moves a point on the ROC and precision-recall curves of each of two models."""
    if len(named) != 2:
        raise ValueError('Name two models, as in {"old": old_scores, "new": new_scores}.')

    def here(i: int, x: float, y: float) -> list[Mark]:
        ring = Dots(x, y, shape=theme.SERIES_SHAPES[i], size=14, hollow=True)
        return [group(i, x, y, size=12), ring]

    def draw(threshold: float) -> Frame:
        on_roc, on_precision_recall, said = [], [], []
        for i, (name, scores) in enumerate(named.items()):
            c = scores.at(threshold)
            on_roc += here(i, c.false_alarm_rate, c.recall)
            on_precision_recall += here(i, c.recall, c.precision)
            said += [
                f"{name} ({['circle', 'square'][i]}): recall {percent(c.recall)}, false alarm "
                f"rate {percent(c.false_alarm_rate)}, precision {percent(c.precision)}."
            ]
        return Frame([on_roc, on_precision_recall], f"At {threshold:g}, {said[0]} And {said[1]}")

    slider = threshold_slider(next(iter(named.values())), start)
    stops = [scores.at(slider.values) for scores in named.values()]
    panels = [
        curves.roc_panel(named, 320).adding(*(curves.along_roc(slider, c) for c in stops)),
        curves.precision_recall_panel(named, 320).adding(
            *(curves.along_precision_recall(slider, c) for c in stops)
        ),
    ]
    description = "Two models' ROC curves and precision-recall curves, with a point on each."
    return View(description, panels, [slider], draw)
