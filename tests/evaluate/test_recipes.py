"""The Python in docs/report.md, run as it is written."""

import re
from pathlib import Path

import pytest
from pytest import approx
from sklearn import metrics as sk

ROOT = Path(__file__).parents[2]
# What distilbert-base-uncased-finetuned-sst-2-english gives as the probability of POSITIVE, in
# transformers 5.27. The texts are synthetic, and model-labelled.
REVIEWS = {
    "A joy from start to end.": ("POSITIVE", 0.999885),
    "I wanted my two hours back.": ("NEGATIVE", 0.001356),
    "Not bad at all.": ("POSITIVE", 0.999282),
    "It tries hard, and that is the kindest thing to say.": ("NEGATIVE", 0.998452),
    "I never once looked at my watch.": ("POSITIVE", 0.066243),
    "Fine, if you like paint drying.": ("NEGATIVE", 0.997568),
}


def classify(texts, top_k=1):
    """Stands in for the pipeline, and lays out its answers as that does."""
    scores = [{"POSITIVE": REVIEWS[t][1], "NEGATIVE": 1 - REVIEWS[t][1]} for t in texts]
    ranked = [[{"label": k, "score": s[k]} for k in sorted(s, key=s.get)[::-1]] for s in scores]
    return ranked if top_k is None else [each[0] for each in ranked]


@pytest.fixture
def made(monkeypatch):
    monkeypatch.chdir(ROOT)
    names = {"classify": classify, "texts": [*REVIEWS], "truth": [y for y, _ in REVIEWS.values()]}
    for code in re.findall("```python\n(.*?)```", Path("docs/report.md").read_text("utf-8"), re.S):
        exec(code, names)
    return names


def test_from_scikit_learn(made):
    y, p = made["y_test"] == "malignant", made["model"].predict_proba(made["x_test"])[:, 1]
    assert made["at_a_half"].numbers["roc_auc"] == approx(sk.roc_auc_score(y, p))
    got = made["for_a_floor"].numbers
    assert got["threshold"] != 0.5 and got["recall"] == sk.recall_score(y, p >= got["threshold"])


def test_from_a_pipeline(made):
    y, p = [y == "POSITIVE" for y, _ in REVIEWS.values()], [p for _, p in REVIEWS.values()]
    for got in made["from_answers"].numbers, made["from_scores"].numbers:
        assert got["roc_auc"] == approx(sk.roc_auc_score(y, p))
        assert got["brier"] == approx(sk.brier_score_loss(y, p))
        assert got["matrix"] == [[1, 2], [1, 2]]
