"""The digits behind the numbers: in a cell of the matrix (lesson 04), and sent to review (06)."""

import numpy as np

from beyond_accuracy.datasets import Cases
from beyond_accuracy.drawing import theme
from beyond_accuracy.drawing.charts import Gallery, guide, point, round_steps
from beyond_accuracy.drawing.controls import choice, slider
from beyond_accuracy.drawing.marks import Line, Mark, Text, border
from beyond_accuracy.drawing.matrices import matrix_marks, matrix_panel, square
from beyond_accuracy.drawing.panel import Axis, Panel
from beyond_accuracy.drawing.view import Frame, View
from beyond_accuracy.metrics.review import Review
from beyond_accuracy.metrics.table import percent
from beyond_accuracy.models import Model


def digit_matrix(model: Model, cases: Cases) -> View:
    """Pick a cell of the confusion matrix, and see the images in it."""
    m, predicted = model.confusion(cases), model.predict(cases)
    cells = {
        "counts": matrix_marks(m),
        "% of row": matrix_marks(m, m.row_shares),
        "% of column": matrix_marks(m, m.column_shares),
    }
    gallery = Gallery("The images in the chosen cell", columns=5, rows=4, lines=0)
    panels = [matrix_panel("The confusion matrix", m.labels, 350), gallery.panel]

    def draw(row: int, column: int, shown: str) -> Frame:
        actual, answer = m.labels[row], m.labels[column]
        images = cases.features[(cases.labels == actual) & (predicted == answer)]
        pictures = gallery.marks(images, [""] * len(images)) or [Text(0, 20, "None.", "left")]
        unit = Text(len(m.labels) - 0.5, -0.5, f"({shown})", "right", 12, right=50, up=28)
        cut_short = f" The first {gallery.room} are shown." * (len(images) > gallery.room)
        return Frame(
            [[*cells[shown], border(*square(row, column)), unit], pictures],
            f"Actual {actual}, predicted {answer}: {len(images)} of the {len(cases)} images. "
            f"That is {percent(m.row_shares[row, column], 0)} of the real {actual}s (the row), and "
            f"{percent(m.column_shares[row, column], 0)} of all that was called {answer} "
            f"(the column).{cut_short}",
        )

    mistakes = m.matrix - np.diag(m.matrix.diagonal())
    worst = divmod(int(mistakes.argmax()), len(m.labels))
    controls = [
        slider("actual (row)", range(len(m.labels)), worst[0]),
        slider("predicted (column)", range(len(m.labels)), worst[1]),
        choice("show", {name: name for name in cells}),
    ]
    description = "A confusion matrix of the ten digits, beside the images in one of its cells."
    return View(description, panels, controls, draw)


def confidence_cut(model: Model, cases: Cases) -> View:
    """Move the confidence below which a digit goes to a person."""
    answers, predicted = model.answers(cases), model.predict(cases)
    curve = Review(answers, answers.thresholds(about=800))
    risk = curve.risk[-1]
    marks: list[Mark] = [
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
    return View(description, panels, [slider("cut", np.linspace(0.2, 1, 81), 0.7, ".2f")], draw)
