"""What callers may pass, and what they are told when it is wrong."""

import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pytest

from beyond_accuracy import Confusion, Counts, Scores, softmax, wilson

NAN = float("nan")


class Tensor:
    """Behaves as a PyTorch tensor that tracks gradients: it converts only once detached."""

    def __init__(self, values):
        self.values = values

    def __array__(self, *args, **kwargs):
        raise RuntimeError("Can't call numpy() on Tensor that requires grad.")

    def detach(self):
        return np.array(self.values)


FORMS = [
    list,
    tuple,
    np.array,
    lambda values: np.array(values, dtype=object),
    lambda values: np.array(values)[:, None],
    lambda values: pd.Series(values, index=[9, 3, 5, 1]),
    lambda values: pd.Series(values).convert_dtypes(),
    lambda values: pd.Series(values, dtype="category"),
    pl.Series,
    Tensor,
]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("no, yes", [(0, 1), (0.0, 1.0), (False, True), ("None", "spam"), (-1, 1)])
def test_every_form_gives_the_same_result(form, no, yes):
    truth, predicted = [yes, no, yes, no], [yes, no, no, no]
    assert Confusion.of(form(truth), predicted).matrix.tolist() == [[2, 0], [1, 1]]
    s = Scores(form(truth), form([0.9, 0.2, 0.4, 0.1]), positive=yes)
    assert s.at(0.5).cells == (1, 0, 1, 2)
    assert (s.truth.tolist(), s.score.tolist()) == ([True, False] * 2, [0.9, 0.2, 0.4, 0.1])


def test_a_class_that_first_appears_far_down():
    truth = np.r_[np.tile([0, 999], 300_000), 500]
    m = Confusion.of(truth, truth[::-1])
    assert m.labels == [0, 500, 999] and m.class_counts.tolist() == [300_000, 1, 300_000]
    assert Confusion.of(np.arange(1000), np.arange(1000)).matrix.trace() == 1000


def test_booleans_and_numbers_are_the_same_classes():
    assert Confusion.of([1, 0, 1], [True, False, False]).matrix.tolist() == [[1, 0], [1, 1]]


def test_the_positive_class_may_be_zero_or_one_of_many():
    assert Scores([0, 0, 1], [0.9, 0.1, 0.2], positive=0).at(0.5).cells == (1, 0, 1, 1)
    assert Scores(list("abc"), [0.9, 0.6, 0.2], positive="b").at(0.5).cells == (1, 1, 0, 1)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: Scores([0, 1, 1], [0.1, 0.2]), "truth has 3 and score has 2"),
        (lambda: Confusion.of([0, 1], [0]), "truth has 2 and predicted has 1"),
        (lambda: Scores([], []), "empty"),
        (lambda: Confusion.of([], []), "empty"),
        (lambda: Scores(1, 0.5), "list or array"),
        (lambda: Scores([0, 1], [[0.9, 0.1], [0.2, 0.8]]), r"shape is \(2, 2\)"),
        (lambda: Scores([0, 1], [[0.9, 0.1], [0.2]]), "different lengths"),
        (lambda: Scores([1, 0, 1, 0], [0.8, 0.3, NAN, 0.6]), "score is missing in row 2"),
        (lambda: Scores([1, 0], [0.8, None]), "score is missing in row 1"),
        (lambda: Scores([1, 0], np.ma.array([0.8, 0.1], mask=[0, 1])), "missing in row 1"),
        (lambda: Scores([1, 0], [0.8, np.inf]), "inf in row 1"),
        (lambda: Scores([1, 0], [0.8, "high"]), "'high' in row 1"),
        (lambda: Scores([1, NAN], [0.8, 0.1]), "truth is missing in row 1"),
        (lambda: Confusion.of(["a", NAN], ["a", "a"]), "truth is missing in row 1"),
        (lambda: Confusion.of(["a", "a"], ["a", " "]), "predicted is missing in row 1"),
        (lambda: Confusion.of(pl.Series(["a", None]), ["a", "a"]), "missing in row 1"),
        (lambda: Confusion.of(pd.Series(["a", None], dtype="string"), "aa"), "missing in row 1"),
        (lambda: Confusion.of(pd.Series([1, None], dtype="Int64"), [1, 1]), "missing in row 1"),
        (lambda: Confusion.of([0, 1], [0.2, 0.9]), "Scores need a threshold"),
        (lambda: Confusion.of(["1", "0", "1", "0"], [1, 0, 0, 0]), "text .* beside numbers"),
        (lambda: Confusion.of(["1", 1], ["1", "1"]), "text .* beside numbers"),
        (lambda: Confusion.of(["a", "b"], ["a", "c"], ["a", "b"]), "Found 'c'"),
        (lambda: Confusion.of(["a"], ["a"], ["a", "a"]), "'a' more than once"),
        (lambda: Confusion.of(["a"], ["a"]).for_class("b"), "labels are 'a'"),
        (lambda: Confusion.of(np.arange(10**6), np.arange(10**6)), "over 1,000 different"),
        (lambda: Confusion.of(range(900), range(900, 1800)), "over 1,000 different"),
        (lambda: Scores(["ham", "spam"], [0.1, 0.9]), "which class is the positive"),
        (lambda: Scores([1, 2], [0.1, 0.9]), "which class is the positive"),
        (lambda: Scores(["ham", "spam"], [0.1, 0.9], "Spam!"), "found are 'ham', 'spam'"),
        (lambda: Scores([0, 1], [0.1, 0.9], "1"), "found are 0, 1"),
        (lambda: Scores(["ham", "spam", "Spam "], [0, 1, 1], "spam"), "look like one class"),
        (lambda: Scores([0, 1], [0.1, 0.9]).at(NAN), "threshold must be a number"),
        (lambda: Scores([0, 1], [0.1, 0.9]).at("0.5"), "threshold must be a number"),
        (lambda: Scores([0, 1], [0.1, 0.9]).calibration_error(0), "bins"),
        (lambda: Counts(1, -2, 3, 4), "fp .* cannot be negative"),
        (lambda: Counts(1, 2, NAN, 4), "fn must be a count"),
        (lambda: Counts([1, 2], 2, 3, 4), "equally long"),
        (lambda: Counts(1, 2, 3, 4).at_prevalence(5), "between 0 and 1"),
        (lambda: Counts(0, 2, 0, 4).at_prevalence(0.5), "both positive and negative"),
        (lambda: Counts(1, 2, 3, 4).metrics("auc"), "no metric 'auc'"),
        (lambda: Confusion([[1, -1], [0, 1]]), "cannot be negative"),
        (lambda: Confusion([[1, 2, 3]]), "a row and a column for each class"),
        (lambda: Confusion([[0]]), "empty"),
        (lambda: Confusion([[1]], ["a", "b"]), "2 labels"),
        (lambda: Confusion.of(["yes", "no"], ["Yes", "No"]), "Spell them the same way"),
        (lambda: Confusion.of(np.array(["a", NAN]), ["a", "a"]), "missing in row 1"),
        (lambda: Confusion(pd.crosstab(pd.Series([0, 1]), pd.Series([1, 2]))), "same classes"),
        (lambda: wilson(23, 22), "more than n"),
        (lambda: wilson(0.95, 22), "whole counts"),
        (lambda: softmax([]), "one number for each class"),
        (lambda: softmax([[1, 2], [1, NAN]]), "row 1"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_callers_arrays_are_neither_changed_nor_kept():
    truth, score, matrix = np.array([1, 0, 1]), np.array([0.9, 0.5, 0.1]), np.eye(2)
    s, m = Scores(truth, score), Confusion(matrix)
    softmax(score)
    Confusion.of(truth, truth)
    assert (truth.tolist(), score.tolist()) == ([1, 0, 1], [0.9, 0.5, 0.1])
    truth[:], score[:], matrix[:] = 0, 0, 0
    assert (s.truth.sum(), s.score[0], m.accuracy) == (2, 0.9, 1)


@pytest.mark.parametrize("holder", [list, tuple, pl.Series, lambda words: [[w] for w in words]])
def test_one_long_label_does_not_pad_the_rest(holder):
    labels = holder(["a", "b"] * 10_000 + ["x" * 5_000])  # padded, that is 400 MB
    tracemalloc.start()
    try:
        assert Confusion.of(labels, labels).n == 20_001
        assert tracemalloc.get_traced_memory()[1] < 10**7
    finally:
        tracemalloc.stop()
