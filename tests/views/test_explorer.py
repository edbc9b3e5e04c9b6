import xml.etree.ElementTree as ET

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics as sk
from watching import Watched, inked, text_in_still

from beyond_accuracy import Scores, explore
from beyond_accuracy.drawing import svg
from beyond_accuracy.drawing.marks import Tip
from beyond_accuracy.drawing.player import parts

rng = np.random.default_rng(0)
TRUTH = rng.random(3000) < 0.3
LOGITS = rng.normal(2 * TRUTH - 1)
KINDS = {
    "probabilities": (1 / (1 + np.exp(-LOGITS))).round(2),
    "logits": LOGITS,
    "rare": 1e-5 / (1 + np.exp(-LOGITS)),
    "outliers": np.r_[-1e9, 1e9, LOGITS[2:]],
    "credit scores": (600 + 50 * LOGITS).round(),
    "hard answers": (LOGITS > 0) * 1.0,
    "constant": np.full(3000, 0.3),
    "constant logit": np.full(3000, -4.0),
}


@pytest.mark.parametrize("n", [10, 3000])
@pytest.mark.parametrize("kind", KINDS)
def test_the_numbers_are_those_of_the_threshold_that_the_slider_shows(kind, n):
    truth, score = TRUTH[:n], KINDS[kind][:n]
    shown = Watched(explore.threshold(Scores(truth, score)))
    labels = list(shown.view.controls[0].options)
    assert 50 <= len(labels) <= 160
    for label in [*labels[::15], labels[-1]]:
        shown.set("threshold", label)
        flagged = score >= float(label)
        assert shown.numbers(1) == sk.confusion_matrix(truth, flagged).ravel().tolist()
        if flagged.any():
            metrics = sk.accuracy_score, sk.precision_score, sk.recall_score, sk.f1_score
            assert shown.numbers(3)[:4] == approx([f(truth, flagged) for f in metrics], abs=6e-4)
        else:
            assert "Precision is undefined" in shown.sentence
        assert "nan" not in shown.html
    assert float(labels[0]) <= score.min() and float(labels[-1]) >= score.max()


def test_a_score_on_a_slider_step_is_flagged():
    for score in [0.3, 0.1], np.float32([0.7, 0.1]):
        shown = Watched(explore.threshold(Scores([1, 0], score)))
        assert shown.set("threshold", f"{score[0]:.2f}").numbers(1) == [1, 0, 0, 1]


def test_it_starts_at_any_threshold_exactly():
    shown = Watched(explore.threshold(Scores([1, 0], [0.314, 0.313]), start=0.3135))
    assert shown.numbers(1) == [1, 0, 0, 1] and "At 0.3135" in shown.sentence


@pytest.mark.parametrize("label", [0, 1])
def test_one_class_only(label):
    view = explore.threshold(Scores([label] * 3, [0.1, 0.2, 0.9]))
    assert "undefined" in Watched(view).set("threshold", "1.00").sentence
    drawn = text_in_still(view)
    assert {f"actually positive: {3 * label}", "undefined" if not label else "33.3%"} <= set(drawn)
    assert inked(view.figure()._repr_png_()[0]).mean() > 0.02


def test_the_early_forms_use_no_term_before_its_lesson():
    scores = Scores(TRUTH, LOGITS)
    for show, unknown in ("counts", []), ("words", ["TP", "matrix"]):
        view = explore.threshold(scores, show=show)
        page = parts.picture(view) + parts.frames(view, parts.reach(view, 1))
        assert not [t for t in ["recision", "recall", "F1", "ccuracy", *unknown] if t in page]


@pytest.mark.parametrize("name", ["<img src=x>", r"$\oops$ & $5", "垃圾邮件", '"#1c1c1e'])
def test_a_class_name_stays_text(name):
    view = explore.threshold(Scores([name, "other"], [0.9, 0.1], positive=name))
    assert name in ET.fromstring(f"<g>{svg.background(view.panels[1])}</g>").itertext()
    assert f"actually {name}: 1" in ET.fromstring(parts.picture(view)).itertext()
    assert {name, f"actually {name}: 1"} <= set(text_in_still(view))


def test_bad_arguments_are_explained():
    with pytest.raises(ValueError, match="needs Scores"):
        explore.threshold([0.1, 0.9])
    with pytest.raises(ValueError, match="must be a number"):
        explore.threshold(Scores([0, 1], [0.1, 0.9]), start="high")


@pytest.mark.parametrize("kind", [np.float64, np.float32])
def test_a_cases_tip_never_rounds_its_score_across_a_threshold(kind):
    view = explore.threshold(Scores([0, 0, 1, 1], kind([0.123456, 0.49996, 0.5, 0.7])))
    assert [mark.text for mark in view.draw(0.5).marks[0] if isinstance(mark, Tip)] == [
        "score 0.123, actually negative\nTN: cleared",
        "score 0.49996, actually negative\nTN: cleared",
        "score 0.5, actually positive\nTP: caught",
        "score 0.7, actually positive\nTP: caught",
    ]
