"""Where a report's threshold comes from: it is given, chosen on other cases, or 0.5."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from beyond_accuracy.evaluate import guards
from beyond_accuracy.evaluate.options import Options, Percentage
from beyond_accuracy.evaluate.problem import Model, Ranking, YesOrNo
from beyond_accuracy.metrics import choose
from beyond_accuracy.metrics.confusion import Confusion
from beyond_accuracy.metrics.scores import Scores
from beyond_accuracy.predictions.errors import NeedsOption


class Validation(NamedTuple):
    name: str
    scores: list[Scores]  # of each model that has them


def decided(problem: Ranking, options: Options, validation: Validation | None) -> Ranking:
    """With each model's answers, where those can be known."""
    model, rival = problem.model, problem.rival
    if validation:
        model = _chosen(model, options, validation, 0)
        rival = _chosen(rival, options, validation, 1) if rival and rival.scores else rival
    else:
        is_unlike = rival and model.flags is None and bool(rival.odds) != bool(model.odds)
        model = _at(model, options.threshold)
        if rival and not (is_unlike and options.threshold is not None):
            rival = _at(rival, options.threshold)
    problem = replace(
        problem,
        model=model,
        rival=rival,
        need=options.need,
        chosen_on=validation.name if validation else "",
        unused_threshold=options.threshold is not None
        and all(m.threshold is None for m in (model, rival) if m),
    )
    if model.flags is None:
        if options.need or (rival and not rival.scores):
            raise NeedsOption(
                f"That needs the model's answers, but {_not_probabilities(model)}. "
                "Use {} or, with a need, {}.",
                threshold=...,
                choose_on=...,
            )
        return problem
    if model.scores and model.threshold is not None:
        c = model.scores.at(model.threshold)
    else:
        c = Confusion.of(problem.truth, model.flags, [0, 1]).for_class(1)
    return YesOrNo(
        **vars(problem), confusion=Confusion([[c.tn, c.fp], [c.fn, c.tp]], problem.labels)
    )


def _at(model: Model, threshold: float | None) -> Model:
    """Answers that were given stand. Only probabilities have a threshold that goes unsaid."""
    if model.flags is not None or model.scores is None or (threshold is None and not model.odds):
        return model
    threshold, (low, high) = 0.5 if threshold is None else threshold, model.scores.span
    if model.odds and not 0 <= threshold <= 1:
        raise NeedsOption(
            f"The scores are probabilities, from 0 to 1, but the threshold is {threshold:g}. "
            "Write one such as 0.5 or 50% in {}.",
            threshold=...,
        )
    is_beyond = 0 < threshold < 1 and not low < threshold <= high
    if not model.odds and (is_beyond or isinstance(threshold, Percentage)):
        raise NeedsOption(
            f"The threshold of {threshold:g} looks like a probability, but "
            f"{_not_probabilities(model)}. Write one on their scale in {{}}.",
            threshold=...,
        )
    return replace(model, flags=model.scores.flagged(threshold), threshold=float(threshold))


def _not_probabilities(model: Model) -> str:
    assert model.scores
    return "the scores run from {:g} to {:g}".format(*model.scores.span)


def _chosen(model: Model, options: Options, validation: Validation, which: int) -> Model:
    if model.scores is None or which >= len(validation.scores):
        raise ValueError("Choosing a threshold needs each model's scores, for both sets of cases.")
    judged, others = model.scores, validation.scores[which]
    if _are_the_same_cases(judged, others):
        raise ValueError(
            f"The cases being judged are in {validation.name} too. A threshold looks better than "
            "it is on the cases that chose it, so choose on others."
        )
    if not 0 < others.prevalence < 1:
        raise ValueError(f"To choose a threshold, {validation.name} must have both classes.")
    if others.positive not in (None, judged.positive):
        raise ValueError(
            f"The positive class is {judged.positive!r} here, but {others.positive!r} in "
            f"{validation.name}."
        )
    if guards.are_probabilities(*others.span) != bool(model.odds):
        raise ValueError(f"The scores in {validation.name} are on another scale than these.")

    if options.false_alarm is not None and options.miss is not None:
        threshold = choose.by_cost(others, false_alarm=options.false_alarm, miss=options.miss)
    elif options.recall is not None:
        threshold = choose.by_recall(others, options.recall, margin=True)
    elif options.precision is not None:
        threshold = choose.by_precision(others, options.precision)
    else:  # the same share of the other cases as the budget is of these
        threshold = choose.by_budget(
            others, int(options.need["budget"]) * len(others) // len(judged)
        )
    return replace(model, flags=judged.flagged(threshold), threshold=threshold)


def _are_the_same_cases(a: Scores, b: Scores) -> bool:
    """In any order. Where scores seldom repeat, so that they can tell, most of them is enough."""
    pairs = [(a.positives, b.positives), (a.negatives, b.negatives)]
    if all(np.array_equal(*pair) for pair in pairs):
        return True
    distinct = [[np.unique(scores) for scores in pair] for pair in pairs]
    seldom_repeat = sum(len(x) + len(y) for x, y in distinct) > 0.9 * (len(a) + len(b))
    shared = sum(len(np.intersect1d(x, y, assume_unique=True)) for x, y in distinct)
    return seldom_repeat and shared > max(20, min(len(a), len(b)) / 2)
