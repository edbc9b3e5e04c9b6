import numpy as np
import pytest
from pytest import approx
from scipy import optimize, special, stats
from sklearn import metrics as sk
from sklearn.calibration import calibration_curve

from beyond_accuracy import Scores, datasets, fit_temperature, shift_prevalence, sigmoid


@pytest.mark.parametrize("bins", [1, 7, 10])
def test_reliability(bins):
    s = datasets.fraud(300, prevalence=0.2)
    share, mean = calibration_curve(s.truth, s.score, n_bins=bins, strategy="uniform")
    r = s.reliability(bins)
    assert r.cases.tolist() == np.histogram(s.score, bins, (0, 1))[0].tolist()
    assert (r.share_positive[r.cases > 0], r.mean_score[r.cases > 0]) == (
        approx(share),
        approx(mean),
    )
    expected = stats.binomtest(r.positives[0], r.cases[0]).proportion_ci(method="wilson")
    assert np.array(r.interval())[:, 0] == approx(tuple(expected))


def test_baselines_are_what_a_constant_score_gets():
    s = datasets.fraud(300, prevalence=0.2)
    constant = np.full(300, s.truth.mean())
    theirs = sk.roc_auc_score, sk.average_precision_score, sk.brier_score_loss, sk.log_loss
    ours = map(s.baseline, ["roc_auc", "average_precision", "brier", "log_loss"])
    assert list(ours) == approx([metric(s.truth, constant) for metric in theirs])


@pytest.mark.parametrize("classes", [2, 5])
@pytest.mark.parametrize("too_large_by", [0.01, 1, 4, 300])
def test_the_temperature_against_scipy(classes, too_large_by):
    rng = np.random.default_rng(0)
    honest = rng.normal(0, 2, (2000, classes))
    truth = (honest + rng.gumbel(size=honest.shape)).argmax(axis=1)
    logits = honest * too_large_by

    def loss(log_t):
        return -special.log_softmax(logits / np.exp(log_t), axis=1)[np.arange(2000), truth].mean()

    best = np.exp(optimize.minimize_scalar(loss, bounds=(-8, 8), options={"xatol": 1e-8}).x)
    assert fit_temperature(truth, logits) == approx(best, rel=1e-5)
    assert best == approx(too_large_by, rel=0.1)
    if classes == 2:
        assert fit_temperature(truth == 1, logits[:, 1] - logits[:, 0]) == approx(best, rel=1e-5)


def test_the_shift_is_bayes_rule():
    x = np.linspace(-3, 5, 9)

    def posterior(prevalence):
        ill, well = prevalence * stats.norm.pdf(x, 2), (1 - prevalence) * stats.norm.pdf(x)
        return ill / (ill + well)

    assert shift_prevalence(posterior(0.4), 0.4, 0.01) == approx(posterior(0.01))
    assert shift_prevalence([0, 1], 0.5, 0.01).tolist() == [0, 1]


def test_the_synthetic_fraud_scores_are_true_probabilities():
    r = datasets.fraud(400_000, prevalence=0.05).reliability()
    assert r.share_positive == approx(r.mean_score, abs=0.03)


def test_sigmoid():
    logits = np.array([[-1000, -3.0], [0.5, 1000]])
    assert sigmoid(logits) == approx(special.expit(logits)) and sigmoid(0) == 0.5


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: fit_temperature([0, 1], [-1, 1]), "no mistakes"),
        (lambda: fit_temperature([0, 1], [1, -1]), "worse than an even bet"),
        (lambda: fit_temperature(["a", "b"], [1, -1]), "class numbers from 0 to 1"),
        (lambda: fit_temperature([0, 1], [[1, 2], [np.nan, 0]]), "missing in row 1"),
        (lambda: fit_temperature([0, 1, 1], [1, -1]), "lengths differ"),
        (lambda: fit_temperature([0, 1, 1], [0.1, 0.8, 0.4]), "look like probabilities"),
        (lambda: shift_prevalence([2.5], 0.5, 0.1), "sigmoid"),
        (lambda: shift_prevalence([0.5], 0.5, 10), "between 0 and 1"),
        (lambda: shift_prevalence([0.5], 0, 0.1), "between 0 and 1"),
        (lambda: Scores([0, 1], [0.1, 0.9]).interval("brier"), "Choose from roc_auc"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()
