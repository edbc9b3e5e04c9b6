"""The digits that a confidence cut sends to review (lesson 06)."""

import numpy as np

from beyond_accuracy.charts.axes import round_steps
from beyond_accuracy.charts.gallery import Gallery
from beyond_accuracy.charts.lines import guide, point
from beyond_accuracy.datasets import Cases
from beyond_accuracy.display import percent
from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.controls import slider
from beyond_accuracy.drawing.marks import Grip, Line, Mark, Text
from beyond_accuracy.drawing.panel import Axis, Panel
from beyond_accuracy.drawing.view import Frame, View
from beyond_accuracy.metrics.review import Review
from beyond_accuracy.models import Model


def confidence_cut(model: Model, cases: Cases, start: float = 0.7) -> View:
    """Move the confidence below which a digit goes to a person."""
    answers, predicted = model.answers(cases), model.predict(cases)
    curve = Review(answers, answers.thresholds(about=800))
    risk = curve.risk[-1]
    control = slider("cut", np.linspace(0.2, 1, 81), start, ".2f")
    stops = Review(answers, control.values)
    marks: list[Mark] = [
        Grip(control, stops.coverage, stops.risk),
        Line(curve.coverage, curve.risk, theme.GREEN, label="by confidence"),
        guide([0, 1], [risk] * 2, "baseline: at random"),
    ]
    y = Axis.share("risk", round_steps(0, max(curve.risk.max(), 0.01) * 1.1, 6).tolist())
    gallery = Gallery("Sent to review (those nearest the cut)", columns=6, rows=3, lines=2)
    panels = [
        Panel(
            "The risk-coverage curve",
            Axis.share("coverage (a higher cut moves left)"),
            y,
            marks,
            gallery.panel.height,
        ),
        gallery.panel,
    ]
    surest_first = np.argsort(-answers.score, kind="stable")

    def draw(cut: float) -> Frame:
        review = Review(answers, cut)
        rows = surest_first[review.answered :][: gallery.room]
        captions = [
            f"said {predicted[i]}" + ("" if answers.truth[i] else f"\n✗ was {cases.labels[i]}")
            for i in rows
        ]
        pictures = gallery.marks(cases.features[rows], captions) or [Text(0, 20, "None.", "left")]
        answered = (
            f"answers {review.answered} of {len(cases)} (coverage {percent(review.coverage)}) and "
            f"gets {review.mistakes_kept} of those wrong (risk {percent(review.risk)})"
            if review.answered
            else "answers nothing, so its risk is undefined"
        )
        return Frame(
            [point(review.coverage, review.risk), pictures],
            f"At {cut:.2f} the model {answered}. The {review.reviewed} sent to review hold "
            f"{review.mistakes_caught} of its {len(answers.negatives)} mistakes.",
        )

    description = "Risk against coverage as the cut moves, beside digits that are sent to review."
    return View(description, panels, [control], draw)
