"""The three kinds of problem that a report can be about: `Ranking`, `YesOrNo` and `ManyClasses`."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from beyond_accuracy.metrics.comparison import Comparison
from beyond_accuracy.metrics.confusion import Confusion
from beyond_accuracy.metrics.counts import Counts
from beyond_accuracy.metrics.inputs import Array
from beyond_accuracy.metrics.labels import Label
from beyond_accuracy.metrics.scores import Scores


@dataclass(frozen=True)
class Model:
    """What one model says about two classes."""

    scores: Scores | None = None
    odds: Scores | None = None  # the same, if they are probabilities
    flags: Array | None = None  # True for each case that it calls positive
    threshold: float | None = None  # if the flags come from the scores


@dataclass(frozen=True, kw_only=True)
class Ranking:
    """Two classes, with the positive one second. By itself, it has scores but no answers."""

    labels: list[Label]
    positive: Label
    truth: Array  # True for each positive case
    model: Model
    rival: Model | None
    need: dict[str, float] = field(default_factory=dict)  # costs, a floor or a budget
    chosen_on: str = ""  # the other cases, if the threshold was chosen for that need
    unused_threshold: bool = False

    @property
    def odds(self) -> Scores | None:
        return self.model.odds

    @property
    def ranked(self) -> dict[Label, Scores]:
        return {self.labels[1]: self.model.scores} if self.model.scores else {}


@dataclass(frozen=True, kw_only=True)
class Answered:
    confusion: Confusion

    @cached_property
    def doing_nothing(self) -> Confusion:
        return self.confusion.constant_answers[0]

    @cached_property
    def against_doing_nothing(self) -> Comparison:
        m, c = self.confusion, self.confusion.for_class(self.confusion.majority)
        return Comparison(m.matrix.trace() - c.tp, c.fn, int(m.n))


@dataclass(frozen=True, kw_only=True)
class YesOrNo(Ranking, Answered):
    @cached_property
    def counts(self) -> Counts:
        return self.confusion.per_class[1]

    @cached_property
    def p_value(self) -> float:
        return self.counts.p_value


@dataclass(frozen=True, kw_only=True)
class ManyClasses(Answered):
    from_labels: bool  # whether the answers were given, and not worked out from the scores
    ranked: dict[Label, Scores]  # if there are scores, each class's against the rest
    are_probabilities: bool  # whether those add up to 1
    odds: Scores | None  # the confidence in each answer, and whether that answer is right
    rival: Comparison | None
    unused_threshold: bool

    @cached_property
    def weakest(self) -> Label:
        """The class with the lowest recall. Of equals, the one with the fewest cases."""
        each = self.confusion.per_class
        return self.confusion.labels[np.lexsort([each.positives, each.recall])[0]]


Problem = Ranking | ManyClasses
