"""Paired differences, against scikit-learn and against plain definitions of their variances."""

import numpy as np
import pytest
from pytest import approx
from sklearn import metrics as sk

from beyond_accuracy import Comparison, Scores, Versus, sigmoid
from beyond_accuracy.metrics import influence
from beyond_accuracy.metrics.definitions import total_cost

RANKING = {"roc_auc": sk.roc_auc_score, "average_precision": sk.average_precision_score}


def two_models(n, seed=0, leads=(1.2, 0.8), digits=2):
    rng = np.random.default_rng(seed)
    y, shared = rng.random(n) < 0.3, rng.normal(size=n)
    a, b = (sigmoid(k * y + shared + rng.normal(0, 0.4, n) - 1).round(digits) for k in leads)
    return y, a, b, Versus(Scores(y, a), Scores(y, b))


def test_each_difference_is_scikit_learns():
    y, a, b, both = two_models(500)
    for name, theirs in (RANKING | {"brier": sk.brier_score_loss}).items():
        assert both.gap(name).difference == approx(theirs(y, a) - theirs(y, b))
    for name in "recall", "precision", "f1", "accuracy":
        theirs = getattr(sk, f"{name}_score")
        assert both.at(0.5, 0.4).gap(name).difference == approx(
            theirs(y, a >= 0.5) - theirs(y, b >= 0.4)
        )
    costs = [np.sum((s >= 0.5) & ~y) + 7 * np.sum((s < 0.5) & y) for s in (a, b)]
    assert both.at(0.5).gap(total_cost(1, 7, 500)).difference == costs[0] - costs[1]
    assert both.at(0.5).gap("accuracy").ends == Comparison.of(y, a >= 0.5, b >= 0.5).interval()


@pytest.mark.parametrize("name", RANKING)
def test_an_influence_is_what_weighting_a_case_does_in_scikit_learn(name):
    s = two_models(40, digits=1)[3].first  # with many ties
    score = np.concatenate([s.positives, s.negatives])
    y, metric = np.arange(40) < len(s.positives), RANKING[name]
    slopes = [(metric(y, score, sample_weight=1 + 1e-6 * w) - metric(y, score)) for w in np.eye(40)]
    ours = np.concatenate(getattr(influence, f"on_{name}")(s.positives, s.negatives))
    assert ours == approx(np.array(slopes) / 1e-6, abs=1e-6)


def test_with_many_cases_the_interval_for_roc_auc_is_delongs():
    y, a, b, both = two_models(3000)
    wins = [np.sign(s[y][:, None] - s[~y]) / 2 for s in (a, b)]
    gaps = wins[0] - wins[1]
    error = np.sqrt(sum(gaps.mean(axis).var() / gaps.shape[1 - axis] for axis in (0, 1)))
    low, high = both.gap("roc_auc").ends
    assert (high - low) / 2 == approx(1.96 * error, rel=0.05)


def test_equal_models_are_rarely_told_apart_and_a_real_lead_is_found():
    def told(leads):
        pairs = [two_models(300, seed, leads)[3] for seed in range(150)]
        return np.mean([[gap.ahead == 0 for gap in p.gaps() + p.at(0.5).gaps()] for p in pairs], 0)

    assert told((1, 1)).max() < 0.06 and told((1.5, 0.7))[:4].min() > 0.9


def test_swapping_the_models_turns_each_interval_round():
    both = two_models(200)[3]
    for gap, swapped in zip(both.gaps(), Versus(both.second, both.first).gaps(), strict=True):
        assert swapped.ends == approx((-gap.ends[1], -gap.ends[0]))


@pytest.mark.parametrize("truth", [[0, 0, 0, 0], [1, 1, 1, 1], [0, 0, 0, 1], [0, 0, 1, 1]])
def test_a_model_never_beats_itself(truth):
    s = Scores(truth, [0.1, 0.2, 0.3, 0.4])
    both = Versus(s, s)
    assert all(gap.ahead is None for gap in both.gaps() + both.at(0.9).gaps())
    assert "nothing is flagged" in repr(both.at(0.9))


def test_bad_input_is_explained():
    s = Scores([0, 1], [0.1, 3])
    with pytest.raises(ValueError, match="same cases"):
        Versus(s, Scores([1, 0], [0.1, 0.2]))
    with pytest.raises(ValueError, match="two Scores"):
        Versus([0.1], [0.2])
    with pytest.raises(ValueError, match="threshold first"):
        Versus(s, s).gap("f1")
    assert "Brier" not in repr(Versus(s, s))
