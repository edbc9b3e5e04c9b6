"""A report's pictures, which are the lessons' own."""

from dataclasses import replace

from beyond_accuracy.charts import curves, figures
from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.marks import Line, Mark
from beyond_accuracy.drawing.text import distinct
from beyond_accuracy.drawing.view import View
from beyond_accuracy.evaluate.problem import Problem, YesOrNo
from beyond_accuracy.explore.threshold import threshold

MOST_CURVES = 30


def picture(kind: str, problem: Problem) -> View:
    """With many classes, the curves and the explorer follow the weakest."""
    if kind == "reliability":
        assert problem.odds is not None
        return figures.reliability({"The reliability diagram": problem.odds})
    if isinstance(problem, YesOrNo):
        assert problem.scores is not None
        if kind == "explorer":
            return threshold(problem.scores, start=problem.threshold)
        return figures.both_curves(problem.scores)
    return (
        threshold(problem.ranked[problem.weakest]) if kind == "explorer" else _every_class(problem)
    )


def _every_class(problem: Problem) -> View:
    label, scores = problem.weakest, problem.ranked[problem.weakest]
    others = [s for s in problem.ranked.values() if s is not scores][:MOST_CURVES]
    name = distinct(list(problem.ranked), 18)[list(problem.ranked).index(label)]
    named = {f"class {name}": scores}
    panels = []
    for panel, lines in [
        (curves.roc_panel(named), [s.roc_curve(200) for s in others]),
        (
            curves.precision_recall_panel(named),
            [curves.steps(*s.precision_recall_curve(200)) for s in others],
        ),
    ]:
        faint: list[Mark] = [Line(x, y, theme.GREY, 1, opacity=0.6) for x, y in lines]
        panels += [
            replace(
                panel, marks=[*faint, *panel.marks, Line([], [], theme.GREY, 1, label="others")]
            )
        ]
    return View.fixed(
        f"Both curves for each class against the rest, with {label!r} picked out.", *panels
    )
