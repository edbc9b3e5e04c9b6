"""Each control at both of its ends, against numbers that are worked out another way."""

import numpy as np
import pytest
from pytest import approx
from scipy.special import softmax
from sklearn import metrics as sk
from watching import Watched

from beyond_accuracy import Counts, datasets, explore, models

FLOWERS = datasets.flowers()
PETALS = FLOWERS.only("petal_length", "petal_width")
DIGITS = datasets.digits().validation
PRINTED = {"abs": 6e-4}


@pytest.fixture(scope="module")
def reader():
    return models.digits()


def test_logits():
    shown = Watched(explore.logits())
    for values in shown.ends():
        p = softmax(values)
        assert shown.numbers(0) == approx(p, **PRINTED)
        assert f"(the dot) is {-np.log(p[0]):.2f}" in shown.sentence
        assert f"(the square) is {(1 - p[0]) ** 2 + p[1] ** 2 + p[2] ** 2:.2f}" in shown.sentence


def test_regions():
    model = models.Model(PETALS.train).train()
    shown, answers = Watched(explore.regions(model)), set()
    for flower in shown.ends():
        p = softmax(model.logits(flower))
        assert shown.numbers(1) == approx(p, **PRINTED)
        assert shown.sentence.endswith(f"{model.classes[p.argmax()]}.")
        answers.add(p.argmax())
    assert len(answers) > 1


def test_replay():
    shown = Watched(explore.replay(models.Model(PETALS.train).train(), PETALS.validation))
    for (epoch,) in shown.ends():
        model = models.Model(PETALS.train).train(epoch)
        scores = [sk.accuracy_score(c.labels, model.predict(c)) for c in vars(PETALS).values()]
        assert shown.numbers(2) == approx([*scores[:2], 12 / 23], **PRINTED)
        loss = sk.log_loss(PETALS.train.labels, model.probabilities(PETALS.train))
        assert f"loss is {loss:.3f}" in shown.sentence


def test_digit_matrix(reader):
    shown = Watched(explore.digit_matrix(reader, DIGITS))
    matrix = sk.confusion_matrix(DIGITS.labels, reader.predict(DIGITS))
    for row, column, _ in shown.ends():
        assert f": {matrix[row, column]} of the 451" in shown.sentence
        assert shown.html.count("<image") == min(matrix[row, column], 20)
    for mode, normalize in ("counts", None), ("% of row", "true"), ("% of column", "pred"):
        cells = sk.confusion_matrix(DIGITS.labels, reader.predict(DIGITS), normalize=normalize)
        cells = cells[matrix > 0] * (100 if normalize else 1)
        assert shown.set("show", mode).numbers(0)[: len(cells)] == approx(cells, abs=0.5)


def test_confidence_cut(reader):
    shown = Watched(explore.confidence_cut(reader, DIGITS))
    wrong = reader.predict(DIGITS) != DIGITS.labels
    for label in "0.20", "0.45", "0.70", "1.00":
        sent = reader.probabilities(DIGITS).max(axis=1) < float(label)
        shown.set("cut", label)
        assert f"The {sent.sum()} sent to review hold {(sent & wrong).sum()} of" in shown.sentence
        assert shown.html.count("<image") == min(sent.sum(), 18)
        if sent.sum() <= 18:
            assert shown.html.count("✗") == (sent & wrong).sum()


def test_rarity():
    shown = Watched(explore.rarity(Counts(tp=8, fp=2, fn=2, tn=98)))
    for (one_in,) in shown.ends():
        ill = 100_000 / one_in
        well = 100_000 - ill
        assert shown.numbers(0) == approx([0.98 * well, 0.02 * well, 0.2 * ill, 0.8 * ill], abs=0.5)
        assert shown.numbers(1) == [well, 0, ill, 0]
        assert shown.numbers(2) == approx([(0.98 * well + 0.8 * ill) / 1e5, 0.8, 0.89], **PRINTED)
        assert shown.numbers(3) == approx([well / 1e5, 0, 0.5], **PRINTED)


def test_workbench():
    fresh = datasets.fresh_flowers()
    shown = Watched(explore.workbench(FLOWERS.train, fresh))
    for features, loss, hidden, kept, seed in shown.ends():
        dropped = np.flatnonzero(FLOWERS.train.labels == "borealis")[kept:]
        cases = FLOWERS.train.take(np.delete(np.arange(105), dropped)).only(*features)
        predicted = models.Model(cases, hidden, seed).train(loss=loss).predict(fresh)
        assert shown.numbers(0)[:9] == sk.confusion_matrix(fresh.labels, predicted).ravel().tolist()
        recalls = sk.recall_score(fresh.labels, predicted, average=None)
        assert shown.numbers(1) == approx([*recalls, recalls.mean(), 1 / 3], **PRINTED)
