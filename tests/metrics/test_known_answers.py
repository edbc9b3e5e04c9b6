"""Published figures, and edge cases that users of other libraries have reported."""

from itertools import permutations
from math import isnan

import numpy as np
import pytest
from pytest import approx

from beyond_accuracy import Confusion, Counts, Review, Scores, Table, softmax, wilson
from beyond_accuracy.display import percent
from beyond_accuracy.metrics.comparison import Comparison

TEN = Scores([1, 1, 1, 1, 0, 0, 0, 0, 0, 0], [0.9, 0.8, 0.6, 0.4, 0.7, 0.55, 0.3, 0.2, 0.1, 0.05])


def test_altman_and_bland_1994():
    c = Counts(231, 32, 27, 54)
    got = c.accuracy, c.baseline("accuracy"), c.kappa, c.recall, c.specificity, c.precision, c.npv
    assert got == approx((0.8285, 0.75, 0.5336, 0.8953, 0.6279, 0.8783, 0.6667), abs=5e-5)
    even = c.at_prevalence(0.5)
    assert (even.precision, even.npv) == approx((0.70642, 0.85714), abs=5e-6)
    assert (even.recall, even.specificity, even.n) == approx((c.recall, c.specificity, c.n))


@pytest.mark.parametrize(
    "k, n, interval", [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (20, 20, (0.8389, 1))]
)
def test_newcombe_1998(k, n, interval):
    assert wilson(k, n) == approx(interval, abs=5e-5)


def test_wilson_with_no_cases_is_undefined():
    assert np.isnan(wilson(0, 0)).all()


def test_the_worked_flower_matrix():
    m = Confusion([[7, 0, 1], [0, 10, 0], [0, 0, 4]], ["borealis", "rosetta", "valentia"])
    assert m.accuracy == 21 / 22
    assert m.for_class("valentia") == Counts(4, 1, 0, 17)
    assert m.metrics().rows == [
        ["borealis", "8", "100.0%", "87.5%", "0.933"],
        ["rosetta", "10", "100.0%", "100.0%", "1.000"],
        ["valentia", "4", "80.0%", "100.0%", "0.889"],
    ]


def test_the_ten_cases():
    c = TEN.at(0.5)
    assert c.cells == (3, 2, 1, 4)
    assert (c.precision, c.recall, c.f1, c.accuracy) == approx((0.6, 0.75, 2 / 3, 0.7))
    assert (TEN.average_precision, TEN.roc_auc) == approx((0.854, 0.875), abs=5e-4)
    assert [c.baseline(m) for m in ("accuracy", "precision", "recall", "f1", "kappa", "mcc")] == (
        approx([0.6, 0.4, 1, 4 / 7, 0, 0])
    )


def test_ties_in_any_row_order():
    truth, score = np.array([1, 0, 1, 0, 0]), np.array([0.7, 0.2, 0.4, 0.7, 0.4])
    for order in map(list, permutations(range(5))):
        s = Scores(truth[order], score[order])
        assert (s.roc_auc, s.average_precision) == approx((2 / 3, 0.5))


def test_all_scores_equal():
    s = Scores([1] + [0] * 19, [0.3] * 20)
    assert (s.average_precision, s.roc_auc) == approx((0.05, 0.5))


def test_a_score_on_the_threshold_is_flagged():
    assert Scores([1, 1, 0, 0], [0.5, 0.8, 0.5, 0.1]).at(0.5).cells == (2, 1, 0, 1)


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
def test_a_score_that_prints_as_the_threshold_is_flagged(dtype):
    steps = np.arange(101) / 100
    s = Scores(np.ones(101), steps.astype(dtype))
    assert s.at(steps).tp.tolist() == list(range(101, 0, -1))
    assert [s.flagged(t).sum() for t in steps] == list(range(101, 0, -1))


def test_nothing_flagged():
    c = Confusion.of([0, 1, 0, 0], [0, 0, 0, 0]).for_class(1)
    assert isnan(c.precision) and c.recall == 0 and c.f1 == 0
    assert "undefined: nothing is flagged" in repr(c.metrics())


@pytest.mark.parametrize("label, cells", [(0, (0, 0, 0, 3)), (1, (0, 0, 3, 0))])
def test_one_class_only(label, cells):
    s = Scores([label] * 3, [0.1, 0.2, 0.3])
    assert s.at(0.5).cells == cells
    assert isnan(s.roc_auc)


def test_averages_count_a_class_never_predicted_and_leave_out_one_never_seen():
    assert Confusion.of(list("aabbc"), list("aabbb")).macro.f1 == approx(0.6)
    assert Confusion.of(list("aabbc"), list("aabbb"), list("abcd")).macro.f1 == approx(0.6)


def test_label_order():
    m = Confusion.of(
        ["low", "low", "high", "mid"], ["low", "mid", "high", "high"], ["low", "mid", "high"]
    )
    assert m.matrix.tolist() == [[1, 1, 0], [0, 0, 1], [0, 0, 1]]
    assert m.labels == ["low", "mid", "high"]


def test_logits_rank_but_are_not_probabilities():
    s = Scores([0, 0, 1, 1], [-1.5, 0.3, 0.2, 2.0])
    assert s.roc_auc == 0.75
    for ask in (lambda: s.brier, lambda: s.log_loss, s.calibration_error):
        with pytest.raises(ValueError, match="logits"):
            ask()


def test_huge_logits():
    assert softmax([1000, 1001, 999]) == approx(softmax([1, 2, 0]))
    assert softmax([1000, 1001, 999]).sum() == approx(1)


@pytest.mark.parametrize("scale, dtype", [(30_000, np.int64), (10**12, np.int64), (80, np.uint8)])
def test_counts_do_not_overflow(scale, dtype):
    cells = np.array([3 * scale, scale, scale, 3 * scale], dtype=dtype)
    for result in Counts(*cells), Confusion(cells.reshape(2, 2)):
        assert (result.mcc, result.kappa, result.accuracy) == approx((0.5, 0.5, 0.75))


@pytest.mark.parametrize(
    "truth, score, error",
    [([1, 1, 0], [0.92, 0.92, 1.0], 0.28), ([1, 0, 0, 0, 1], [0.25] * 4 + [0.55], 0.09)],
)
def test_calibration_error(truth, score, error):
    assert Scores(truth, score).calibration_error(bins=10) == approx(error)


def test_review():
    review = Review(Scores([True, True, False, True, False], [0.99, 0.7, 0.8, 0.6, 0.5]), 0.7)
    assert (review.coverage, review.accuracy, review.share_caught) == approx((0.6, 2 / 3, 0.5))
    assert review.table().rows == [["0.70", "2", "60.0%", "66.7%", "1 of 2 (50%)"]]


def test_only_all_prints_as_100_percent():
    shares = [0, 1e-7, 0.0003, 0.5, 0.9999, 1 - 1e-7, 1]
    assert " ".join(map(percent, shares)) == "0.0% <0.01% 0.03% 50.0% 99.99% >99.99% 100.0%"


def test_a_table_keeps_text_as_text():
    html = Table(["<b>"], [["$5 and $10"]], ["<script>"])._repr_html_()
    assert "<b>" not in html and "<script>" not in html and "$5 and $" not in html


@pytest.mark.parametrize(
    "truth, predicted",
    [
        ([1, 0, 1, 0], [1, -1, 1, -1]),
        ([1, 0, 1, 0], [2, 1, 2, 1]),
        ([True, False], [1, -1]),
        ([1, 2, 3], [0, 1, 2]),
        ([0, 1, 2, 3, 4, 4], [1, 2, 2, 4, 5, 5]),
        (["01", "02", "10"], ["1", "2", "10"]),
        (["cat", "dog"], ["cat", "Dog"]),
    ],
)
def test_two_codings_that_partly_overlap_are_both_named(truth, predicted):
    both = ".*".join(", ".join(map(repr, sorted(set(column)))) for column in (truth, predicted))
    with pytest.raises(ValueError, match=both):
        Confusion.of(truth, predicted)
    with pytest.raises(ValueError, match=both):
        Comparison.of(truth, truth, predicted)
    labels = list({*truth, *predicted})
    assert Confusion.of(truth, predicted, labels).accuracy < 1
    assert Comparison.of(truth, truth, predicted, labels).difference > 0


@pytest.mark.parametrize(
    "truth, predicted, accuracy",
    [
        ([0, 1, 0, 1], [0, 1, -1, 1], 0.75),  # -1 for "unknown"
        ([0, 1, 0, 1], [1, 1, 1, 1], 0.5),
        ([0, 1, 0, 1], [1, 0, 1, 0], 0),
        ([0, 1, 1, 2, 2], [3, 1, 1, 2, 2], 0.8),
        (["cat", "dog"], ["cat", "unknown"], 0.5),
    ],
)
def test_honest_answers_are_not_taken_for_another_coding(truth, predicted, accuracy):
    assert Confusion.of(truth, predicted).accuracy == accuracy
