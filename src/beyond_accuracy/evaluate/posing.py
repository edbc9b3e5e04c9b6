"""From a caller's arrays to the problem that they pose."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from beyond_accuracy.display import listed
from beyond_accuracy.evaluate.options import Options
from beyond_accuracy.evaluate.problem import ManyClasses, YesOrNo
from beyond_accuracy.metrics import inputs
from beyond_accuracy.metrics.codings import must_overlap
from beyond_accuracy.metrics.confusion import Confusion
from beyond_accuracy.metrics.inputs import Array
from beyond_accuracy.metrics.labels import Label, classes_in, in_order, is_positive
from beyond_accuracy.metrics.scores import Scores


def pose(truth: Any, score: Any, predicted: Any, options: Options) -> YesOrNo | ManyClasses:
    if score is None and predicted is None:
        raise ValueError("There is nothing to judge. Give scores, predicted labels or both.")
    present, actual = classes_in(truth, "truth")
    answered, answers = ([], None) if predicted is None else classes_in(predicted, "predicted")
    by_class = _by_class(score, present)
    score = None if score is None or by_class else inputs.numbers(score, "score")
    labels = list(dict.fromkeys([*present, *answered, *by_class]))
    labels = in_order(labels, "the truth, the predictions and the scores' labels")
    if answered:
        must_overlap(present, answered, "the predictions", len(present) == len(answered) == 1)

    def renumbered(found: list[Label], positions: Array) -> Array:
        return np.array([labels.index(label) for label in found], dtype=np.int16)[positions]

    actual = renumbered(present, actual)
    answers = None if answers is None else renumbered(answered, answers)
    if options.positive is None and len(by_class) == 1:
        options = replace(options, positive=next(iter(by_class)))

    if len(labels) > 2 and options.positive is None and score is None:
        return _many_classes(labels, actual, answers, by_class)
    if len(labels) > 2 and len(by_class) < len(labels):  # or a typo would pass as a negative
        raise ValueError(
            f"A yes-or-no report needs two labels, but there are {listed(labels)}. Correct any "
            "that is misspelt. For many classes, name no positive one, and give a score for "
            "each class or none."
        )
    return _yes_or_no(labels, actual, answers, by_class or score, options)


def _yes_or_no(
    labels: list[Label], actual: Array, answers: Array | None, score: Any, options: Options
) -> YesOrNo:
    named = (
        options.positive.item() if isinstance(options.positive, np.generic) else options.positive
    )
    chosen = is_positive(np.array(labels, dtype=object), named)
    positive = labels[chosen.argmax()] if chosen.any() else 1 if named is None else named
    others = [label for label in labels if label != positive]
    names = [*others, positive] if len(others) == 1 else [f"not {positive}", str(positive)]

    ranked, threshold = {}, float(options.threshold)
    if score is not None:
        column = _column_for(positive, score) if isinstance(score, dict) else score
        scores = ranked[names[1]] = Scores(chosen[actual], column)
        scores.positive = positive
    if answers is None:
        c = scores.at(threshold)
    else:
        c = Confusion.of(chosen[actual], chosen[answers], [0, 1]).for_class(1)
    odds = scores if ranked and scores.are_probabilities else None
    confusion = Confusion([[c.tn, c.fp], [c.fn, c.tp]], names)
    return YesOrNo(
        confusion, ranked, odds, answers is not None, positive=positive, threshold=threshold
    )


def _many_classes(
    labels: list[Label], actual: Array, answers: Array | None, by_class: dict[Label, Array]
) -> ManyClasses:
    ranked, odds, from_labels = {}, None, answers is not None
    if by_class:
        if unscored := [label for label in labels if label not in by_class]:
            raise ValueError(f"Each class needs a score, but there is none for {listed(unscored)}.")
        for i, label in enumerate(labels):
            ranked[label] = Scores(actual == i, by_class[label])
            ranked[label].positive = str(label)
        table = np.array(list(by_class.values()))  # in the caller's order, which settles ties
        likeliest = np.array([labels.index(label) for label in by_class])[table.argmax(axis=0)]
        answers = likeliest if answers is None else answers
        if _are_probabilities(table):
            odds = Scores(likeliest == actual, table.max(axis=0))
    assert answers is not None
    confusion = Confusion(Confusion.of(actual, answers, range(len(labels))).matrix, labels)
    return ManyClasses(confusion, ranked, odds, from_labels)


def _by_class(score: Any, present: list[Label]) -> dict[Label, Array]:
    """Scores with a column for each class, by label. Empty if there is just one plain column."""
    if hasattr(score, "columns") and len(score.columns) > 1:  # a data frame
        names = list(score.columns)
        numbered = names == list(range(len(names)))  # as pd.DataFrame(array) leaves them
        score = np.asarray(score) if numbered else {name: score[name] for name in names}
    if score is not None and not isinstance(score, Mapping):
        table = inputs.as_array(score, "score")
        if table.ndim != 2 or table.shape[1] < 2:
            return {}
        numbers = list(range(table.shape[1]))
        if len(present) != len(numbers) and not {0} <= set(present) <= set(numbers):
            raise ValueError(
                f"score has {len(numbers)} columns, but the truth has {len(present)} classes. "
                "Say which is which with a dict, as in score={label: column, ...}."
            )
        score = dict(
            zip(present if len(present) == len(numbers) else numbers, table.T, strict=True)
        )
    if score is None:
        return {}
    found, order = classes_in(np.array(list(score), dtype=object), "score's labels")
    must_overlap(present, found, "the scores", may_all_be_wrong=len(found) == 1)
    columns = {
        found[i]: inputs.numbers(column, f"The score for {found[i]!r}")
        for i, column in zip(order, score.values(), strict=True)
    }
    inputs.same_length(**{f"the score for {label!r}": c for label, c in columns.items()})
    return columns


def _column_for(positive: Label, by_class: dict[Label, Array]) -> Array:
    if positive not in by_class:
        raise ValueError(f"There is no score for the positive class, {positive!r}.")
    if len(by_class) > 1 and not all(c.min() >= 0 and c.max() <= 1 for c in by_class.values()):
        raise ValueError(
            "The classes' scores are not probabilities, and one logit alone does not rank the "
            "cases. Apply softmax first, or give a single score for the positive class."
        )
    return by_class[positive]


def _are_probabilities(table: Array) -> bool:
    """Whether each case's scores add up to 1, allowing for rounding to two decimal places."""
    slack = min(0.005 * len(table), 0.1) + 1e-6
    return bool(
        table.min() >= 0 and table.max() <= 1 and np.allclose(table.sum(axis=0), 1, atol=slack)
    )
