"""The cases in two lanes, by actual class, with a threshold cutting across both.

The four regions lie as the four cells of the matrix do.
"""

import numpy as np

from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.charts import round_steps, short
from beyond_accuracy.drawing.controls import Control
from beyond_accuracy.drawing.marks import Area, Dots, Line, Mark, Text, box
from beyond_accuracy.drawing.matrices import CELLS
from beyond_accuracy.drawing.panel import Axis, Panel
from beyond_accuracy.metrics.inputs import Array
from beyond_accuracy.metrics.scores import Scores

MOST_DOTS = 200
BINS = 50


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


def threshold_slider(scores: Scores, start: float | None = None) -> Control:
    """About a hundred round thresholds. Each is exactly the number that the slider shows."""
    low, high = score_range(scores)
    values = round_steps(low, high, 100 if (low, high) == (0, 1) else 150).tolist()
    step = values[1] - values[0]
    if values[0] > scores.span[0]:  # reach the outliers in one last step
        values.insert(0, step * (np.floor(scores.span[0] / step) - 1))
    if values[-1] <= scores.span[1] and (low, high) != (0, 1):
        values.append(step * (np.floor(scores.span[1] / step) + 2))

    digits = max(0, -int(np.floor(np.log10(step) + 1e-9)))
    options = {float(text): text for text in (f"{value:z.{digits}f}" for value in values)}
    if start is None:
        usual = 0.5 if scores.are_probabilities else 0.0
        start = usual if usual in options else list(options)[len(options) // 2]
    scores.at(start)  # refuses a start that is not a number
    options.setdefault(start, str(start))
    return Control("threshold", {options[t]: t for t in sorted(options)}, options[start])


class Lanes:
    """A dot for each case when they are few, and a histogram for each class when they are many."""

    def __init__(self, scores: Scores, height: int = 225) -> None:
        self.scores = scores
        self.low, self.high = score_range(scores)
        self.few = len(scores) <= MOST_DOTS
        self.x = scores.score.astype(float).clip(self.low, self.high) if self.few else None
        self.edges = np.linspace(self.low, self.high, BINS + 1)
        below = scores.at([-np.inf, *self.edges[1:-1], np.inf])
        self.heights = [_scaled(np.diff(below.tn)), _scaled(np.diff(below.fn))]
        self.y = self._dot_heights() if self.few else None

        ticks = [t for t in round_steps(self.low, self.high, 5) if self.low <= t <= self.high]
        marks: list[Mark] = []
        sizes = len(scores.negatives), len(scores.positives)
        for lane, (name, size) in enumerate(zip(class_names(scores), sizes, strict=True)):
            heading = f"actually {short(name, 24)}: {size:,}"
            marks += [Text(self.low, lane, heading, "left", 12, up=-6)]
        title = (
            "The cases, one mark each" if self.few else "The cases, piled up (tall piles squashed)"
        )
        x = Axis(self.low, self.high, "score", {t: f"{t:zg}" for t in ticks})
        self.panel = Panel(title, x, Axis(2, 0), marks, height, left=20, top=-6)

    def marks(self, threshold: float) -> list[Mark]:
        cut = min(max(threshold, self.low), self.high)
        marks: list[Mark] = []
        for outcome, (lane, side) in CELLS.items():
            colour = theme.OUTCOME_COLOURS[outcome]
            x = (cut, self.high) if side else (self.low, cut)
            marks += [box(x, (lane + 0.22, lane + 0.96), colour, 0.14)]
            if self.x is None or self.y is None:
                corners = np.repeat(self.edges, 2).clip(*x)
                tops = lane + 0.96 - 0.72 * np.r_[0, np.repeat(self.heights[lane], 2), 0]
                keep = (corners > x[0]) & (corners < x[1])
                keep |= (np.roll(corners, 1) != corners) | (np.roll(corners, -1) != corners)
                ground = lane + 0.96
                marks += [Area([x[0], *corners[keep], x[1]], [ground, *tops[keep], ground], colour)]
            else:
                here = (self.scores.truth == lane) & (self.scores.flagged(threshold) == side)
                size = 13 if len(self.scores) <= 30 else 6.5
                shape = theme.OUTCOME_SHAPES[outcome]
                marks += [Dots(self.x[here], self.y[here], colour, shape, size)]
        return marks + [Line([cut, cut], [lane + 0.19, lane + 0.99], width=2.5) for lane in (0, 1)]

    def _dot_heights(self) -> Array:
        """Neighbours in score take different heights, so that they do not hide each other."""
        scores = self.scores
        rank = np.lexsort([scores.score, scores.truth]).argsort()
        spread = 0 if len(np.unique(scores.score)) == len(scores) <= 12 else 0.56
        return scores.truth + 0.59 + spread * (rank * 0.618 % 1 - 0.5)


def _scaled(cases: Array) -> Array:
    """Bar heights from 0 to 1. The square root keeps a few mistakes visible beside a crowd."""
    return np.where(cases > 0, np.maximum(np.sqrt(cases / max(cases.max(), 1)), 0.03), 0)
