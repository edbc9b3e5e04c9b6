"""Every figure in a report, worked out once. Each form of the report is written from these."""

from typing import Any

from beyond_accuracy.evaluate.findings import Findings
from beyond_accuracy.metrics.confusion import Confusion
from beyond_accuracy.metrics.counts import Counts
from beyond_accuracy.metrics.glossary import OF_COUNTS, OF_SCORES
from beyond_accuracy.metrics.scores import Scores
from beyond_accuracy.metrics.uncertainty import wilson

RANKING = ["roc_auc", "average_precision"]
PER_CLASS = ["precision", "recall", "f1"]
OVERALL = ["accuracy", "balanced_accuracy", "kappa", "mcc"]


def numbers_of(found: Findings) -> dict[str, Any]:
    """The figures, laid out as `--json` gives them."""
    m = found.confusion
    ranking = {label: _measure(scores, *RANKING) for label, scores in found.ranked.items()}
    per_class, each = [], m.per_class
    for i, label in enumerate(m.labels):
        c = each[i]
        entry = {"label": label, "cases": c.positives, "predicted": c.flagged}
        per_class += [entry | _merged(_measure(c, *PER_CLASS), ranking.get(label, {}))]

    head: dict[str, Any]
    if found.counts is not None:
        c = found.counts
        head = {
            "positive": found.positive,
            "threshold": None if found.from_labels else found.threshold,
        }
        head |= dict(zip(["tp", "fp", "fn", "tn"], c.cells, strict=True))
        overall = _merged(_measure(c, *OF_COUNTS), next(iter(ranking.values()), {}))
    else:
        head, overall = {}, _many_class_overall(m, found.doing_nothing)

    calibration: dict[str, Any] = {"brier": None, "log_loss": None, "calibration_error": None}
    if found.odds is not None:
        calibration = _measure(found.odds, "brier", "log_loss")
        calibration["calibration_error"] = found.odds.calibration_error()
    absent = dict.fromkeys(OF_SCORES) if found.counts else {}
    comparison = found.against_doing_nothing
    return {
        "n": m.n,
        **head,
        **absent,
        **(
            _merged(overall, calibration) if found.counts else overall | {"confidence": calibration}
        ),
        "baseline_accuracy": m.baseline_accuracy,
        "against_baseline": {
            "difference": comparison.difference,
            "interval": comparison.interval(),
            "p_value": comparison.p_value,
        },
        "labels": m.labels,
        "matrix": m.matrix.tolist(),
        "per_class": per_class,
        **{
            kind: getattr(m, kind)._asdict()
            | {"baselines": getattr(found.doing_nothing, kind)._asdict()}
            for kind in ("macro", "weighted", "micro")
        },
    }


def _measure(result: Counts | Scores, *names: str) -> dict[str, Any]:
    """Some metrics, with their baselines and, where they have them, their intervals."""
    return {name: getattr(result, name) for name in names} | {
        "intervals": {n: result.interval(n) for n in names if n not in ("brier", "log_loss")},
        "baselines": {name: result.baseline(name) for name in names},
    }


def _merged(first: dict[str, Any], second: dict[str, Any]) -> dict[str, Any]:
    both = first | second
    for key in "intervals", "baselines":
        both.pop(key)
        both[key] = first[key] | second.get(key, {})
    return both


def _many_class_overall(m: Confusion, doing_nothing: Confusion) -> dict[str, Any]:
    right = int(m.matrix.trace())
    return {name: getattr(m, name) for name in OVERALL} | {
        "intervals": {"accuracy": wilson(right, m.n)},
        "baselines": {name: getattr(doing_nothing, name) for name in OVERALL} | {"mcc": 0.0},
    }
