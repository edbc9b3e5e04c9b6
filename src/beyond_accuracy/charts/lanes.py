"""The cases in two lanes, by actual class, with a threshold cutting across both.

The four regions lie as the four cells of the matrix do.
"""

from bisect import bisect, bisect_left
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from beyond_accuracy.charts.axes import round_steps
from beyond_accuracy.charts.lines import point
from beyond_accuracy.charts.matrices import CELLS, NAMES
from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.controls import Control
from beyond_accuracy.drawing.marks import Area, Dots, Grip, Line, Mark, Span, Text, Tip, box
from beyond_accuracy.drawing.panel import Axis, Panel
from beyond_accuracy.drawing.text import short
from beyond_accuracy.metrics.counts import Counts
from beyond_accuracy.metrics.inputs import Array
from beyond_accuracy.metrics.scores import Scores

BINS = 50
TOP, GROUND = 0.24, 0.96  # where a lane starts and ends, below its heading


def class_names(scores: Scores) -> list[str]:
    """What to call the negative class and the positive one."""
    if isinstance(scores.positive, str):
        return [f"not {scores.positive}", scores.positive]
    return ["negative", "positive"]


def score_range(scores: Scores) -> tuple[float, float]:
    """The scores worth drawing: 0 to 1 for most probabilities, or else where nearly all lie."""
    low, high = scores.span
    if scores.are_probabilities and (high - low >= 0.1 or high == low):
        return 0, 1
    sample = scores.thresholds(about=2000)
    outliers = len(sample) // 100
    ticks = round_steps(float(sample[-1 - outliers]), float(sample[outliers]), 20)
    return (ticks[0], ticks[-1]) if high > low else (low - 1 - abs(low), low + 1 + abs(low))


class Lanes:
    """A dot for each case when they are few, and a histogram for each class when they are many."""

    def __init__(
        self,
        scores: Scores,
        slider: Control,
        height: int,
        names: Mapping[str, str] = NAMES,
        most_dots: int = 200,
    ) -> None:
        self.scores = scores
        self.low, self.high = score_range(scores)
        self.cases = list(self._cases(slider, names)) if len(scores) <= most_dots else []
        self.edges = np.linspace(self.low, self.high, BINS + 1).tolist()
        below = scores.at([-np.inf, *self.edges[1:-1], np.inf])
        self.piles = [_scaled(np.diff(below.tn)), _scaled(np.diff(below.fn))]

        ticks = [t for t in round_steps(self.low, self.high, 5) if self.low <= t <= self.high]
        title = "The cases, one mark each" if self.cases else "The cases (tall piles are squashed)"
        x = Axis(self.low, self.high, "score", {t: f"{t:zg}" for t in ticks})
        margin = (self.high - self.low) / 40  # where the steps that reach outliers lie
        grip = Grip(slider, np.clip(slider.values, self.low - margin, self.high + margin))
        self.panel = Panel(title, x, Axis(2, 0), [grip], height, left=20, top=-6)

    def marks(self, threshold: float, expected: Counts | None = None) -> list[Mark]:
        """Given the counts expected at another prevalence, the rarer class's piles shrink."""
        sizes = [len(self.scores.negatives), len(self.scores.positives)]
        sizes = [expected.negatives, expected.positives] if expected else sizes
        cut = min(max(threshold, self.low), self.high)
        marks: list[Mark] = []
        for outcome, (lane, side) in CELLS.items():
            x = (cut, self.high) if side else (self.low, cut)
            scale = np.sqrt(sizes[lane] / max(sizes)) if expected else 1
            marks += [box(x, (lane + TOP, lane + GROUND), theme.OUTCOME_COLOURS[outcome], 0.14)]
            marks += [] if self.cases or x[0] == x[1] else [self._pile(outcome, x, scale)]
        if self.cases:
            flagged = self.scores.flagged(threshold).tolist()
            marks += [either[flagged[case]] for case, either in self.cases]
        for lane, name in enumerate(class_names(self.scores)):
            marks += [_heading(self.low, lane, name, sizes[lane])]
            marks += [Line([cut, cut], [lane + TOP - 0.03, lane + GROUND + 0.03], width=2.5)]
        return [*marks, Dots(cut, 2, theme.PAPER, size=14), *point(cut, 2)]

    def _pile(self, outcome: str, x: Span, scale: float) -> Area:
        """The part of a lane's histogram that lies in this span."""
        lane, _ = CELLS[outcome]
        first, stop = bisect(self.edges, x[0]), bisect_left(self.edges, x[1])
        sides = [x[0], *self.edges[first:stop], x[1]]
        heights = self.piles[lane][first - 1 : stop].repeat(2) * scale * (GROUND - TOP)
        y = lane + GROUND - np.concatenate([[0], heights, [0]])
        return Area(np.repeat(sides, 2), y, theme.OUTCOME_COLOURS[outcome])

    def _cases(self, slider: Control, names: Mapping[str, str]) -> Iterator[tuple[int, list[Tip]]]:
        """Each case's row, with its mark when it is not flagged and when it is.

        Neighbours in score take different heights, so that they do not hide each other.
        """
        scores, outcomes = self.scores, {cell: outcome for outcome, cell in CELLS.items()}
        spread = 0 if len(np.unique(scores.score)) == len(scores) <= 12 else 0.56
        size, classes = 13 if len(scores) <= 30 else 7, class_names(scores)
        for rank, case in enumerate(np.lexsort([scores.score, scores.truth]).tolist()):
            lane, score = int(scores.truth[case]), scores.score[case]
            x = min(max(float(score), self.low), self.high)
            y = lane + (TOP + GROUND) / 2 + spread * (rank * 0.618 % 1 - 0.5)
            said = f"score {_briefly(score, slider.values)}, actually {short(classes[lane], 40)}"
            yield (
                case,
                [
                    Tip(
                        Dots(x, y, theme.OUTCOME_COLOURS[o], theme.OUTCOME_SHAPES[o], size),
                        f"{said}\n{names[o]}",
                    )
                    for o in (outcomes[lane, 0], outcomes[lane, 1])
                ],
            )


@lru_cache
def _heading(left: float, lane: int, name: str, cases: float) -> Text:
    return Text(left, lane, f"actually {short(name, 24)}: {cases:,.0f}", "left", 12, up=-6)


def _briefly(score: np.floating[Any], thresholds: list[float]) -> str:
    """A score in few digits, but never so few that it seems to lie across a threshold."""
    side = bisect(thresholds, float(str(score)))
    texts = (str(float(f"{score:.{digits}g}")) for digits in range(3, 17))
    return next((text for text in texts if bisect(thresholds, float(text)) == side), str(score))


def _scaled(cases: Array) -> Array:
    """Bar heights from 0 to 1. The square root keeps a few mistakes visible beside a crowd."""
    return np.where(cases > 0, np.maximum(np.sqrt(cases / max(cases.max(), 1)), 0.03), 0)
