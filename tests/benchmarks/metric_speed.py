"""The metrics against scikit-learn, rapidstats and scors, input checks included."""

from functools import partial
from itertools import product

import numpy as np
import pandas as pd
import rapidstats.metrics as rapid
import scors
from measuring import fastest, peak_bytes, span, table
from scipy.special import expit
from sklearn import metrics as sk

import beyond_accuracy as ours
from beyond_accuracy import Confusion, Scores, choose

SIZES = [100, 10_000, 100_000, 1_000_000, 10_000_000]


def sample(n, prevalence, ties):
    rng = np.random.default_rng(n)
    truth = (rng.permutation(n) < max(1, prevalence * n)).astype(int)
    score = expit(rng.normal(1.5 * truth - 1))
    return truth, score.round(2).clip(0.01, 0.99) if ties else score


def our_ranking(y, p):
    s = Scores(y, p)
    return [s.roc_auc, s.average_precision]


def our_evaluation(y, p, with_log_loss=True):
    s = Scores(y, p)
    c = s.at(0.5)
    return [c.tn, c.fp, c.fn, c.tp, c.f1, s.roc_auc, s.average_precision, s.brier] + (
        [s.log_loss] if with_log_loss else []
    )


def sklearn_evaluation(y, p):
    said = p >= 0.5
    scored = sk.roc_auc_score, sk.average_precision_score, sk.brier_score_loss, sk.log_loss
    return [*sk.confusion_matrix(y, said).ravel(), sk.f1_score(y, said), *(f(y, p) for f in scored)]


def rapidstats_evaluation(y, p):
    c = rapid.confusion_matrix(y, p >= 0.5)
    scored = rapid.roc_auc, rapid.average_precision, rapid.brier_loss
    return [c.tn, c.fp, c.fn, c.tp, np.nan_to_num(c.fbeta), *(f(y, p) for f in scored)]


def scors_ranking(y, p):
    return [scors.roc_auc(y, p), scors.average_precision(y, p)]


def our_classes(y, said):
    m = Confusion.of(y, said)
    each = m.per_class
    return np.r_[m.matrix.ravel(), np.nan_to_num([each.precision, each.recall, each.f1]).ravel()]


def sklearn_classes(y, said):
    each = sk.precision_recall_fscore_support(y, said, zero_division=0)[:3]
    return np.r_[sk.confusion_matrix(y, said).ravel(), np.ravel(each)]


def ratio(mine, theirs, *columns):
    """How many times as fast we are, provided that both give the same answer."""
    answers = {}
    a, b = fastest(
        *(lambda f=f: answers.update({f: f(*columns)}) for f in (mine, theirs)), seconds=0.3
    )
    np.testing.assert_allclose(answers[mine], answers[theirs], rtol=1e-6)
    return b / a


def against_peers():
    rows = []
    for n in SIZES:
        ratios = []
        for prevalence, ties in product([0.01, 0.5], [False, True]):
            y, p = sample(n, prevalence, ties)
            ratios += [
                [
                    ratio(our_evaluation, sklearn_evaluation, y, p),
                    ratio(
                        partial(our_evaluation, with_log_loss=False), rapidstats_evaluation, y, p
                    ),
                    ratio(our_ranking, scors_ranking, y.astype(bool), p),
                ]
            ]
        rng = np.random.default_rng(0)
        y = rng.integers(10, size=n)
        said = np.where(rng.random(n) < 0.8, y, rng.integers(10, size=n))
        names = np.array([f"class {k}" for k in range(10)])
        many = [
            ratio(our_classes, sklearn_classes, *pair)
            for pair in [(y, said), (names[y], names[said])]
        ]
        rows += [[f"{n:,}", *map(span, np.transpose(ratios)), *(f"{r:.1f}" for r in many)]]
    header = [
        "Cases",
        "Full evaluation: scikit-learn",
        "Full evaluation: rapidstats",
        "Ranking: scors",
    ]
    table([*header, "10 classes, integers: scikit-learn", "10 classes, text: scikit-learn"], rows)


def growth():
    rows = []
    for n in SIZES[1:]:
        y, p = sample(n, 0.5, False)
        mine, sort = fastest(partial(our_evaluation, y, p), partial(np.sort, p))
        memory = peak_bytes(partial(our_evaluation, y, p)) / n
        rows += [[f"{n:,}", f"{1000 * mine:.2f}", f"{mine / sort:.1f}", f"{memory:.0f}"]]
    table(["Cases", "Full evaluation, ms", "As a multiple of `np.sort`", "Peak bytes a case"], rows)


def on_a_million():
    y, p = sample(1_000_000, 0.5, False)
    y, logits, said = y.astype(bool), np.log(p / (1 - p)), p >= 0.5
    as_lists, as_pandas = (
        (y.tolist(), p.tolist()),
        (pd.Series(np.where(y, "spam", "ham")), pd.Series(p)),
    )
    work = {
        "ROC curve": lambda: Scores(y, p).roc_curve(),
        "Precision-recall curve": lambda: Scores(y, p).precision_recall_curve(),
        "ROC AUC interval": lambda: Scores(y, p).roc_auc_interval(),
        "Average precision interval": lambda: Scores(y, p).interval("average_precision"),
        "Recall, F1 and MCC intervals": lambda: (
            Scores(y, p).at(0.5).metrics("recall", "f1", "mcc", intervals=True)
        ),
        "Reliability bins with intervals": lambda: Scores(y, p).reliability().interval(),
        "`fit_temperature`": lambda: ours.fit_temperature(y, logits),
        "`shift_prevalence`": lambda: ours.shift_prevalence(p, 0.5, 0.1),
        "`Comparison` with McNemar's test": lambda: ours.Comparison.of(y, said, p >= 0.4).p_value,
        "`choose.by_cost`": lambda: choose.by_cost(
            Scores(y, p), false_alarm=1, miss=5, prevalence=0.1
        ),
        "`choose.by_recall`": lambda: choose.by_recall(Scores(y, p), 0.9),
        "`choose.by_precision`": lambda: choose.by_precision(Scores(y, p), 0.9),
        "`choose.by_budget`": lambda: choose.by_budget(Scores(y, p), 1000),
        "`Scores` from lists": lambda: Scores(*as_lists),
        "`Scores` from pandas, text labels": lambda: Scores(*as_pandas, "spam"),
    }
    rows = [
        [name, f"{1000 * fastest(f)[0]:.0f}", f"{peak_bytes(f) / (y.nbytes + p.nbytes):.1f}"]
        for name, f in work.items()
    ]
    table(["On a million scores", "ms", "Peak memory, times the input's"], rows)


def main():
    against_peers()
    growth()
    on_a_million()
