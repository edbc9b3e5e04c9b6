"""How often the intervals of `Versus` hold the truth, and how often a recall floor is kept.

uv run --group test tests/benchmarks/paired_coverage.py

Each model's negatives score N(0, 1) and its positives N(gap, 1), with the threshold halfway. The
two models' noise is correlated. Every true value is worked out exactly.
"""

from concurrent.futures import ProcessPoolExecutor
from itertools import product

import numpy as np
from interval_coverage import NAMES, truths
from measuring import table
from scipy import stats

from beyond_accuracy import Scores, Versus, choose, sigmoid
from beyond_accuracy.metrics.definitions import total_cost

SAMPLES = 1000
AUCS = [(0.7, 0.7), (0.72, 0.67), (0.85, 0.7), (0.97, 0.97), (0.97, 0.85)]
SETTINGS = list(product(AUCS, [22, 200, 2000], [0.5, 0.05], [0.3, 0.9]))
GAPS = ["roc_auc", "average_precision", "brier", "recall", "precision", "f1", "accuracy", "cost"]


def probability(score, gap, prevalence):
    return sigmoid(gap * (score - gap / 2) + np.log(prevalence / (1 - prevalence)))


def true_values(auc, gap, prevalence, n):
    known = dict(zip(NAMES, truths(auc, gap, prevalence), strict=True))
    noise = stats.norm.ppf((np.arange(100_000) + 0.5) / 100_000)
    known["brier"] = sum(
        share * np.mean((probability(noise + gap * y, gap, prevalence) - y) ** 2)
        for y, share in enumerate([1 - prevalence, prevalence])
    )
    known["cost"] = n * (1 - known["recall"]) * (1 - prevalence + 10 * prevalence)
    return np.array([known[name] for name in GAPS])


def simulate(setting):
    """For each metric, the share of intervals that hold the truth, and that leave out 0."""
    aucs, n, prevalence, alike = setting
    gaps, rng = np.sqrt(2) * stats.norm.ppf(aucs), np.random.default_rng(SETTINGS.index(setting))
    ends = []
    for _ in range(SAMPLES):
        truth = rng.random(n) < prevalence
        noise = rng.multivariate_normal([0, 0], [[1, alike], [alike, 1]], n).T
        scores = [
            probability(z + g * truth, g, prevalence) for z, g in zip(noise, gaps, strict=True)
        ]
        both = Versus(*(Scores(truth, score) for score in scores))
        answers = both.at(prevalence)
        found = [*both.gaps(), *answers.gaps(), answers.gap(total_cost(1, 10, n))]
        ends.append([gap.ends for gap in found])
    low, high = np.moveaxis(np.array(ends), -1, 0)
    true = np.subtract(
        *(true_values(*each, prevalence, n) for each in zip(aucs, gaps, strict=True))
    )
    defined = (~np.isnan(low)).sum(0)
    return ((low <= true) & (true <= high)).sum(0) / defined, ((low > 0) | (high < 0)).sum(
        0
    ) / defined


def floor_kept(floor, positives):
    """With scores spread evenly from 0 to 1, a threshold's true recall is 1 less the threshold."""
    rng = np.random.default_rng(positives)
    sets = [Scores([1] * positives, rng.random(positives)) for _ in range(4000)]
    kept = [
        np.mean([1 - choose.by_recall(s, floor, margin=margin) >= floor for s in sets])
        for margin in (True, False)
    ]
    return f"{100 * kept[0]:.1f} ({100 * kept[1]:.1f})"


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        held, told = 100 * np.swapaxes(list(pool.map(simulate, SETTINGS)), 0, 1)
    enough = np.array([n * prevalence >= 10 for _, n, prevalence, _ in SETTINGS])
    equal = np.array([aucs[0] == aucs[1] for aucs, *_ in SETTINGS])
    columns = held.mean(0), held[enough].min(0), held.min(0), told[equal].max(0)
    table(
        [
            "Difference in",
            "Mean coverage",
            "Worst, 10+ positives",
            "Worst of all",
            "Equal models told apart, at worst",
            "The worst setting",
        ],
        [
            [f"`{name}`", *(f"{c[i]:.1f}" for c in columns), str(SETTINGS[held[:, i].argmin()])]
            for i, name in enumerate(GAPS)
        ],
    )
    sizes = [60, 200, 2000]
    table(
        ["Recall floor", *(f"{size:,} positives" for size in sizes)],
        [[f"{f:.0%}", *(floor_kept(f, size) for size in sizes)] for f in (0.8, 0.9, 0.95)],
    )
