"""Views as matplotlib figures, and the geometry that no longer comes from matplotlib."""

from base64 import b64decode
from io import BytesIO

import matplotlib
import numpy as np
import PIL.Image
import pytest
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from pytest import approx

from beyond_accuracy import Confusion, Scores, explore
from beyond_accuracy.charts import figures
from beyond_accuracy.charts.axes import round_steps
from beyond_accuracy.drawing import svg
from beyond_accuracy.drawing.marks import Image, Text, as_pixels
from beyond_accuracy.drawing.panel import Axis, Panel
from beyond_accuracy.drawing.text import distinct

SCORES = Scores([1, 1, 0, 0], [0.9, 0.4, 0.6, 0.1])


def words(figure):
    return " ".join(text.get_text() for text in figure.axes[0].texts)


@pytest.mark.parametrize("threshold", [0.3, "0.30", 0.1 * 3, np.float64(0.3)])
def test_a_figure_at_any_setting(threshold):
    figure = explore.threshold(SCORES).figure(threshold=threshold)
    assert isinstance(figure, Figure) and "At 0.30 we flag 3 of 4 cases" in words(figure)


@pytest.mark.parametrize(
    "kind, opening", [("pdf", b"%PDF"), ("svg", b"<?xml"), ("png", b"\x89PNG")]
)
def test_a_figure_can_be_saved(kind, opening):
    figure, file = explore.prevalence(SCORES).figure(prevalence="20%"), BytesIO()
    figure.savefig(file, format=kind)
    assert file.getvalue().startswith(opening) and "positives number 200" in words(figure)


def test_a_setting_that_does_not_exist_is_explained():
    with pytest.raises(ValueError, match=r"no control 'logit'.*'borealis_logit'"):
        explore.logits().figure(logit=1)
    with pytest.raises(ValueError, match=r"0.305. Its settings are '0.00', '0.01'.*'1.00'"):
        explore.threshold(SCORES).figure(threshold=0.305)


def test_a_learners_plot_style_neither_changes_a_figure_nor_is_changed():
    plain = explore.logits().figure()._repr_png_()
    style = {"font.size": 30, "figure.facecolor": "black", "font.family": "serif"}
    with matplotlib.rc_context(style):
        assert explore.logits().figure()._repr_png_() == plain
        assert matplotlib.rcParams["font.size"] == 30


def test_round_steps_are_matplotlibs():
    rng = np.random.default_rng(0)
    for _ in range(500):
        low, high = np.sort(rng.normal(size=2)) * 10.0 ** rng.integers(-6, 7)
        most = int(rng.choice([5, 7, 20, 150]))
        theirs = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high)
        assert round_steps(low, high, most) == approx(theirs, abs=1e-9 * (high - low))


def test_a_point_is_placed_where_matplotlib_would_put_it():
    panel = Panel("", Axis.of([0, 5]), Axis.of([1, 100], log=True))
    (left, right), (bottom, top) = panel.area
    axes = Figure((1, 1), dpi=1).add_axes((0, 0, 1, 1), yscale="log", xlim=(0, 5), ylim=(1, 100))
    x, y = axes.transData.transform((2, 30))
    assert panel.place(2, 30)[0] == approx([left + x * (right - left), bottom + y * (top - bottom)])


def test_pillow_reads_our_png():
    image = Image((0, 1), (0, 1), np.random.default_rng(0).random((3, 5)))
    png = b64decode(svg.written(image, as_pixels).partition("base64,")[2].partition('"')[0])
    assert (np.asarray(PIL.Image.open(BytesIO(png))) == image.greys).all()


@pytest.mark.parametrize(
    "names",
    [
        ["customer_will_churn", "customer_will_stay"],
        ["adenocarcinoma, stage I", "adenocarcinoma, stage II", "benign"],
        ["invoice/2024/a/overdue", "invoice/2024/b/overdue", "receipt/2024/a/overdue"],
        [f"Iris number {i} of the greenhouse" for i in range(12)],
    ],
)
def test_long_class_names_stay_different(names):
    (panel,) = figures.matrices({"": Confusion.of(names, names)}).panels
    texts = [mark for mark in panel.marks if isinstance(mark, Text)][4 : 4 + 2 * len(names)]
    for headings in texts[::2], texts[1::2]:
        assert len({mark.text for mark in headings}) == len(names)
        assert max(len(mark.text) for mark in headings) <= 15


def test_a_name_keeps_the_part_that_tells_it_apart():
    assert distinct(["customer_will_churn", "customer_will_stay"]) == [
        "…_will_churn",
        "…r_will_stay",
    ]
