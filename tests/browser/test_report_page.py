"""The HTML report on a laptop's screen and on paper."""

import io
import re

import numpy as np
import pytest
from pypdf import PdfReader

from beyond_accuracy import datasets
from beyond_accuracy.evaluate import report
from browser.lab import LAPTOP, layout_faults


@pytest.mark.parametrize(
    "classes, most", [(5, 99), (7, 99), (10, 999), (10, 20_000), (16, 9), (20, 2), (20, 999)]
)
def test_on_a4_the_matrix_keeps_every_column(browser, classes, most):
    labels = np.array([f"a_long_name_for_class_{letter}" for letter in "abcdefghijklmnopqrst"])
    matrix = np.random.default_rng(0).integers(1, most + 1, (classes, classes))
    truth, said = (labels[np.repeat(i.ravel(), matrix.ravel())] for i in np.indices(matrix.shape))
    page = browser.new_page()
    page.set_content(report(truth, predicted=said).html())
    blocks = page.locator("table", has_text="actual ↓").all()
    rows = [
        [row.split("\t")[1:] for row in b.locator("tbody tr").all_inner_texts()] for b in blocks
    ]
    cells = np.char.replace(np.hstack(rows), ",", "").astype(int)
    assert (cells[:-1, :-1] == matrix).all()
    margins = dict.fromkeys(["left", "right", "top", "bottom"], "15mm")
    pdf = PdfReader(io.BytesIO(page.pdf(format="A4", margin=margins)))
    text = " ".join(" ".join(sheet.extract_text() for sheet in pdf.pages).split())
    assert all(" ".join(row) in text for block in rows for row in block)
    assert re.search("macro .* weighted .* micro", text)  # from inside a fold
    page.close()


@pytest.mark.parametrize("turned", [False, True])
def test_the_verdict_and_the_matrix_are_on_the_first_screen(browser, turned):
    s, page = datasets.fraud(50_000), browser.new_page(viewport=LAPTOP)
    page.set_content((report(~s.truth, 1 - s.score) if turned else report(s.truth, s.score)).html())
    matrix = page.locator("table").first.bounding_box()
    assert matrix["y"] + matrix["height"] < LAPTOP["height"]
    assert not layout_faults(page.locator("figure", has_text="stretched scale"))
    page.close()
