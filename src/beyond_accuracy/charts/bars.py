"""Shares and metrics as horizontal bars."""

import re
from collections.abc import Sequence
from dataclasses import replace
from math import isnan

from beyond_accuracy.display import count, percent
from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.marks import Line, Mark, Text, Tip, box
from beyond_accuracy.drawing.panel import Axis, Panel
from beyond_accuracy.drawing.text import width_of
from beyond_accuracy.metrics.counts import Counts
from beyond_accuracy.metrics.definitions import Metric, describe


def bars_panel(title: str, names: Sequence[str], height: int = 270, right: int = 90) -> Panel:
    """Room for a horizontal bar from 0 to 1 for each name."""
    marks: list[Mark] = []
    for row, name in enumerate(names):
        marks += [Text(0, row, name, "right", right=-8), _bar(row, 1, theme.GREY, 0.18)]
    left = 20 + width_of(max(map(len, names)))
    return Panel(title, Axis(0, 1), Axis(len(names) - 0.5, -0.5), marks, height, left, right)


def bars(
    values: Sequence[float], colours: Sequence[str], texts: Sequence[str] | None = None
) -> list[Mark]:
    marks: list[Mark] = []
    for row, (value, colour) in enumerate(zip(values, colours, strict=True)):
        text = texts[row] if texts else percent(value)
        marks += [] if isnan(value) else [_bar(row, max(value, 0), colour)]
        marks += [Text(1, row, text, "left", bold=not isnan(value), right=8)]
    return marks


def _bar(row: int, value: float, colour: str, opacity: float = 1) -> Mark:
    return box((0, value), (row - 0.22, row + 0.22), colour, opacity)


def bar_tip(panel: Panel, row: int, text: str, topic: str) -> Tip:
    """What pointing anywhere in a bar's row says."""
    (left, right), _ = panel.area
    x = (4 - left) / (right - left), (panel.width - 4 - left) / (right - left)
    return Tip(box(x, (row - 0.46, row + 0.46), theme.GREY, 0), text, topic)


def worked_out(metric: Metric, counts: Counts, value: float) -> str:
    """A metric's formula, and the same with these counts in it."""

    def cases(cell: re.Match[str]) -> str:
        number = getattr(counts, cell[0].lower())
        return f"{number:.3g}" if 0.001 < number < 10 else count(round(number, 1))

    filled = re.sub("[TF][PN]", cases, metric.in_cells)
    sign = "=" if isinstance(counts.tp, int) else "≈"  # expected counts are rounded
    result = ", which is undefined" if isnan(value) else f" {sign} {metric.text(value)}"
    return f"{metric.title} = {metric.in_cells}\n= {filled}{result}"


class MetricBars:
    """Metrics as bars, each with a tick at its baseline and both numbers beside it."""

    def __init__(self, names: Sequence[str], height: int = 270) -> None:
        self.metrics = {name: describe(name) for name in names}
        titles = [metric.title for metric in self.metrics.values()]
        plain = bars_panel("The metrics", titles, height, right=150)
        heads = [Text(1, -0.5, "model", "left", 12, right=8, up=4), self._beside(-0.5, "baseline")]
        self.panel = replace(plain.adding(*heads), top=8)

    def baselines(self, counts: Counts) -> list[Mark]:
        marks: list[Mark] = []
        for row, (name, metric) in enumerate(self.metrics.items()):
            value = counts.baseline(name)
            marks += [Line([value] * 2, [row - 0.34, row + 0.34])]
            marks += [self._beside(row, "none" if isnan(value) else metric.text(value))]
        return marks

    def values(self, counts: Counts) -> list[Mark]:
        values = [metric.of(counts) for metric in self.metrics.values()]
        texts = [m.text(value) for m, value in zip(self.metrics.values(), values, strict=True)]
        tips = [
            bar_tip(self.panel, row, worked_out(metric, counts, values[row]), name)
            for row, (name, metric) in enumerate(self.metrics.items())
        ]
        return [*tips, *bars(values, [theme.GREEN] * len(values), texts)]

    @staticmethod
    def _beside(row: float, text: str) -> Text:
        return Text(1, row, text, "right", 12, right=140, up=4 if row < 0 else 0)
