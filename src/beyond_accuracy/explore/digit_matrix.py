"""The digits behind a cell of the confusion matrix (lesson 04)."""

from beyond_accuracy.charts.gallery import Gallery
from beyond_accuracy.charts.matrices import matrix_marks, matrix_panel, square
from beyond_accuracy.datasets import Cases
from beyond_accuracy.display import percent
from beyond_accuracy.drawing.controls import choice, slider
from beyond_accuracy.drawing.marks import Grip, Text, border
from beyond_accuracy.drawing.view import Frame, View
from beyond_accuracy.models import Model


def digit_matrix(model: Model, cases: Cases, start: tuple[int, int] | None = None) -> View:
    """See the images in a cell of the matrix: at first (row, column), or the commonest mistake."""
    m, predicted = model.confusion(cases), model.predict(cases)
    cells = {
        "counts": matrix_marks(m),
        "% of row": matrix_marks(m, m.row_shares),
        "% of column": matrix_marks(m, m.column_shares),
    }
    worst = [m.labels.index(label) for cell in m.commonest_mistakes(1) for label in cell[:2]]
    row, column = start or worst or (0, 0)
    rows, columns, _ = controls = [
        slider("actual (row)", range(len(m.labels)), row),
        slider("predicted (column)", range(len(m.labels)), column),
        choice("show", {name: name for name in cells}),
    ]
    grips = Grip(rows, y=rows.values), Grip(columns, x=columns.values)
    gallery = Gallery("The images in the chosen cell", columns=5, rows=4, lines=0)
    panels = [matrix_panel("The confusion matrix", m.labels, 350).adding(*grips), gallery.panel]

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

    description = "A confusion matrix of the ten digits, beside the images in one of its cells."
    return View(description, panels, controls, draw)
