"""The accuracy trap (lesson 07): a real model beside one that does nothing."""

from dataclasses import replace

from beyond_accuracy.charts.bars import bar_tip, bars, bars_panel, worked_out
from beyond_accuracy.charts.matrices import (
    among,
    cells_of,
    in_whole_cases,
    outcomes_marks,
    outcomes_panel,
)
from beyond_accuracy.display import percent
from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.controls import Control
from beyond_accuracy.drawing.marks import Mark
from beyond_accuracy.drawing.view import Frame, View
from beyond_accuracy.metrics.counts import Counts
from beyond_accuracy.metrics.definitions import describe

PEOPLE = 100_000
ONE_IN = [2, 4, 5, 10, 20, 25, 40, 50, 100, 200, 500, 1000, 2000, 5000, 10_000]


def rarity(counts: Counts) -> View:
    """Make the illness rarer, while the model treats each class just as it did in `counts`."""
    _, idle = counts.constant_answers
    titles = ["The real model", "The model that does nothing"]
    named = [describe(name) for name in ("accuracy", "recall", "balanced_accuracy")]
    panels = [
        replace(
            outcomes_panel(title, ["healthy", "ill"], height=200),
            asides={f"{i} {metric.name}": cells_of(metric) for metric in named},
        )
        for i, title in enumerate(titles)
    ]
    panels += [
        bars_panel(f"{title}: metrics", ["accuracy", "recall", "balanced acc."], 150)
        for title in titles
    ]

    def metrics(i: int, c: Counts) -> list[Mark]:
        values = [m.of(c) for m in named]
        tips = [
            bar_tip(panels[2 + i], row, worked_out(m, c, values[row]), f"{i} {m.name}")
            for row, m in enumerate(named)
        ]
        return [*tips, *bars(values, [[theme.GREEN, theme.GREY][i]] * 3)]

    def draw(one_in: int) -> Frame:
        model, nothing = both = [among(PEOPLE, c, 1 / one_in) for c in (counts, idle)]
        ahead = "the real model" if model.accuracy > nothing.accuracy else "doing nothing"
        return Frame(
            [
                *(outcomes_marks(in_whole_cases(c)) for c in both),
                metrics(0, model),
                metrics(1, nothing),
            ],
            f"Of {PEOPLE:,} people, {model.positives:,.0f} are ill. The real model finds "
            f"{model.tp:,.0f} of them and scores {percent(model.accuracy)}. Doing nothing finds "
            f"none and scores {percent(nothing.accuracy)}. On accuracy, {ahead} wins.",
        )

    slider = Control("ill: 1 in", {f"{n:,}": n for n in ONE_IN}, "20")
    description = "The four counts and the metrics of a real model, beside those of doing nothing."
    return View(description, panels, [slider], draw)
