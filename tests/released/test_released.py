"""What was released keeps its meaning, since learners hold copies of it.

The files beside this one are frozen from commit 4b62eb3: each lesson's code with the text that it
printed, each exercise's answers, and two reports. Never refresh them. Wording may change, and
figures may be added, but a figure that was there must still be there.
"""

# ruff: noqa: E501  (one line for each call and its value)
import json
import re
import runpy
from importlib.util import find_spec
from inspect import signature
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import numpy as np
import pytest
from lessons.running import run, stored_text
from pytest import approx

import beyond_accuracy
from beyond_accuracy import Scores, cli, datasets, exercises, explore, models
from beyond_accuracy.evaluate import Report, report, report_file
from beyond_accuracy.evaluate.form import Form

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
EXAMPLE = ROOT / "data" / "example_predictions.csv"
ANSWERS = json.loads((HERE / "answers.json").read_text("utf-8"))
PUBLIC = {name: getattr(beyond_accuracy, name) for name in beyond_accuracy.__all__}
PUBLIC |= {"np": np, "datasets": datasets, "explore": explore, "models": models}

# Figures that were wrong, for a cell that starts like this. The changelog has each of them.
CORRECTED = {"explore.temperature": ("0.416", "0.423")}
# Tables that a report on two classes does not print. The changelog says so, and the JSON has them.
ONLY_IN_THE_JSON = re.compile(
    r"== (Class counts|Each class against|Averages over).*?(?=\n==)", re.S
)


def figures(text):
    return re.findall(r"-?\d[\d,]*(?:\.\d+)?%?|undefined|Not answered", text)


@pytest.mark.parametrize("lesson", sorted(HERE.glob("lessons/*.ipynb")), ids=lambda p: p.stem)
def test_a_learners_copy_prints_the_figures_that_it_did(lesson):
    for cell, _, value, shown in run(lesson):
        if isinstance(value, Report | Form) or "report.summary" in cell.source:
            kept = ONLY_IN_THE_JSON.sub("", stored_text(cell))
            assert set(figures(kept)) <= set(figures(shown)), cell.source
        elif cell.cell_type == "code":
            was, now = CORRECTED.get(cell.source.partition("(")[0], ("", ""))
            assert figures(shown) == figures(stored_text(cell).replace(was, now)), cell.source


@pytest.mark.parametrize("number", ANSWERS)
def test_an_exercise_keeps_its_number_and_its_answer(number):
    answers = ANSWERS[number]
    if "solution" in answers:
        defined = {}
        exec(answers["solution"], dict(PUBLIC), defined)
        answers = {"right": defined.popitem()[1], "wrong": [lambda *_: 0.5]}
    assert exercises.check(number, answers["right"]).correct
    assert not any(exercises.check(number, wrong).correct for wrong in answers["wrong"])


# Every name in that commit's docs/reference.md. The values follow from the ten cases by hand.
TEN = Scores([1] * 4 + [0] * 6, [0.9, 0.8, 0.6, 0.4, 0.7, 0.55, 0.3, 0.2, 0.1, 0.05])
CALLS = {
    "c.n, c.positives, c.negatives, c.flagged, c.prevalence, *c.cells": [10, 4, 6, 5, 0.4, 3, 2, 1, 4],
    "c.accuracy, c.precision, c.recall, c.specificity, c.npv": [0.7, 0.6, 0.75, 4 / 6, 0.8],
    "c.f1, c.balanced_accuracy, c.kappa, c.mcc": [6 / 9, 17 / 24, 0.4, 10 / 600**0.5],
    "[c.baseline(n) for n in NINE]": [0.6, 0.4, 1, 1, 0.6, 4 / 7, 0.5, 0, 0],
    "[c.interval(n)[0] < getattr(c, n) < c.interval(n)[1] for n in NINE]": [True] * 9,
    "len(c.metrics('npv', intervals=True).rows[0]), len(s.metrics().rows)": [4, 2],
    "c.at_prevalence(0.8).cells": [6, 2 / 3, 2, 4 / 3],
    "c.cost(false_alarm=1, miss=5), c.relative_cost(false_alarm=1, miss=5)": [7, 7 / 6],
    "c.resampled(resamples=3, seed=0).n": [10, 10, 10],
    "Counts(tp=[1, 2], fp=[0, 2], fn=[1, 0], tn=[2, 0])[1].precision": 0.5,
    "*m.matrix[0], m.labels == ['b', 'a'], m.n, *m.class_counts": [1, 1, True, 5, 2, 3],
    "*m.row_shares[0], *m.column_shares[0]": [0.5, 0.5, 1, 0.25],
    "m.accuracy, m.baseline_accuracy, m.balanced_accuracy": [0.8, 0.6, 0.75],
    "m.kappa, m.mcc": [6 / 11, 3 / 24**0.5],
    "*m.for_class('a').cells, *m.per_class.recall, len(m.metrics().rows)": [3, 1, 0, 1, 0.5, 1, 2],
    "m.macro.precision, m.micro.f1, m.weighted.recall": [0.875, 0.8, 0.8],
    "Confusion(matrix=[[1, 1], [0, 3]], labels=['b', 'a']).accuracy": 0.8,
    "s.truth[0], s.score[0], s.positives[0], s.negatives[0], s.prevalence": [1, 0.9, 0.4, 0.05, 0.4],
    "s.flagged(threshold=0.6).sum(), *s.at([0.9, 0.4]).tp, s.thresholds()[0]": [4, 1, 4, 0.9],
    "[axis[3] for axis in s.roc_curve(about=99)]": [1 / 6, 0.5],
    "[axis[2] for axis in s.precision_recall_curve(about=99)]": [0.5, 2 / 3],
    "s.roc_auc, s.average_precision, s.brier": [21 / 24, 41 / 48, 0.1505],
    "s.log_loss": -np.log([0.9, 0.8, 0.6, 0.4, 0.3, 0.45, 0.7, 0.8, 0.9, 0.95]).mean(),
    "s.roc_auc_interval() == s.interval('roc_auc'), s.baseline('brier')": [True, 0.24],
    "*(r := s.reliability(bins=2)).cases, *r.mean_score, *r.share_positive": [5, 5, 0.21, 0.71, 0.2, 0.6],
    "r.interval()[0][1] == wilson(3, 5)[0], s.calibration_error(bins=2)": [True, 0.06],
    "np.round(wilson(successes=21, n=22), 3)": [0.782, 0.992],
    "bootstrap(np.mean, [2, 2], resamples=2, seed=0)": [2, 2],
    "middle_95(values=np.arange(41))": [1, 39],
    "(p := Comparison.of(truth=[1] * 4, first=[1] * 4, second=[0, 0, 0, 1])).only_first": 3,
    "p.only_second, p.difference, p.p_value, p.interval()[1]": [0, 0.75, 0.25, 1],
    "cases_needed(claim=0.9, expected=0.95, chance=0.8)": 239,
    "*softmax(np.log([1, 3])), sigmoid(np.log(3))": [0.25, 0.75, 0.75],
    "fit_temperature(truth=[1, 1, 1, 0], logits=[2 * np.log(3)] * 4)": 2,
    "shift_prevalence(probabilities=0.5, old=0.5, new=0.1)": 0.1,
    "(v := Review(answers=s, cut=0.5)).coverage, v.accuracy, v.risk, v.share_caught": [0.5, 0.6, 0.4, 4 / 6],
    "choose.by_cost(s, false_alarm=1, miss=5, prevalence=None), choose.by_recall(s, floor=0.75)": [0.4, 0.6],
    "choose.by_precision(s, floor=0.75), choose.by_budget(s, cases=3)": [0.6, 0.7],
    "len(datasets.two_detectors()), datasets.flowers().test.targets.sum()": [2, 22],
    "repr(Table(['a', 'b'], [['x', 0.125]])).split() == ['a', 'b', 'x', '0.125']": True,
    "explore.threshold(s, start=0.3, show='words').start": [0.3],
    "explore.two_curves({'a': s, 'b': s}, start=0.3).start": [0.3],
    "explore.prevalence(s, start=0.3).start": [0.05, 0.3],
}  # fmt: skip


def test_each_documented_call():
    nine = "accuracy precision recall specificity npv f1 balanced_accuracy kappa mcc"
    m = PUBLIC["Confusion"].of(truth=list("bbaaa"), predicted=list("baaaa"), labels=["b", "a"])
    names = PUBLIC | {"s": TEN, "c": TEN.at(0.5), "m": m, "NINE": nine.split()}
    for call, expected in CALLS.items():
        assert np.array(eval(f"({call})", names), float) == approx(np.array(expected, float)), call


def test_hints_and_solutions_print(capsys):
    exercises.hint("5.1")
    exercises.solution("5.1")
    assert "def precision_of" in capsys.readouterr().out


def assert_holds(now, released):
    if isinstance(released, dict):
        for key, value in released.items():
            assert_holds(now[key], value)
    elif isinstance(released, list):
        for pair in zip(now, released, strict=True):
            assert_holds(*pair)
    else:
        assert now == approx(released)


def test_a_report_keeps_its_figures_through_python_and_the_command(capsys, tmp_path):
    two, many = (json.loads((HERE / f"{n}_classes.json").read_text()) for n in ("two", "many"))
    in_python = report_file(EXAMPLE, truth="label", score="p_spam", positive="spam")
    assert_holds(json.loads(in_python.json()), two)
    assert in_python.numbers["macro"]["f1"] == approx(two["macro"]["f1"])
    assert in_python.summary[0][:20] in in_python.text()

    options = "--truth label --score spam=p_spam --positive spam --threshold 0.5 --encoding utf-8"
    more = ["--exact-labels", "--json", "--html", str(tmp_path / "report.html")]
    assert cli.main(["report", str(EXAMPLE), *options.split(), *more]) == 0
    assert_holds(json.loads(capsys.readouterr().out), two)
    assert "<svg" in (tmp_path / "report.html").read_text("utf-8")

    table = np.array([[6, 3, 1], [2, 7, 1], [5, 1, 4], [8, 1, 1], [1, 2, 7]]) / 10
    assert_holds(json.loads(report(list("abcab"), table).json()), many)


def test_arguments_keep_their_places():
    shared = ["truth", "score", "predicted", "positive", "threshold"]
    assert list(signature(report).parameters)[:5] == shared
    of_files = ["path", *shared, "encoding", "sheet", "exact_labels"]
    assert list(signature(report_file).parameters)[:9] == of_files


@pytest.mark.parametrize(
    "words", ["start", "start mine", "present", "present 05 --port 1 --no-browser", "site public"]
)
def test_a_documented_command_line_is_understood(words):
    assert cli.parser().parse_args(words.split()).command == words.split()[0]


def test_the_module_that_hubs_were_told_to_run_is_there():
    config = MagicMock(Spawner=SimpleNamespace())
    runpy.run_path(ROOT / "docs" / "jupyterhub_config.py", {"get_config": lambda: config})
    assert config.Spawner.cmd[-1] == "beyond_accuracy.course.student"
    assert find_spec(config.Spawner.cmd[-1])
