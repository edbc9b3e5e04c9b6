"""Rebuild data/*.csv from their sources. data/README.md says where to get the two files.

uv run --group test --with rdata tools/build_data.py spam.rda hypothyroid.data.txt
"""

import csv
import sys
from pathlib import Path

import numpy as np
import rdata
from sklearn.datasets import load_breast_cancer, load_digits

from beyond_accuracy import datasets, models

DATA = Path(__file__).parents[1] / "data"
PARTS = np.array(["train", "validation", "test"])
FLOWER_DRAW = 5  # picked because its test set leaves the network one hesitant mistake to trace


def write(name: str, header: list[str], x: np.ndarray, y: np.ndarray, split: np.ndarray) -> None:
    with open(DATA / f"{name}.csv", "w", newline="") as file:
        out = csv.writer(file, lineterminator="\n")
        out.writerow([*header, "label", "split"])
        for row, label, part in zip(x, y, split, strict=True):
            out.writerow([*(f"{value:.10g}" for value in row), label, part])


def assign(records: np.ndarray, labels: np.ndarray, train: float) -> np.ndarray:
    """Split each class at random, halving what is not for training. Equal records stay together."""
    _, first, group = np.unique(records, axis=0, return_index=True, return_inverse=True)
    place = np.zeros(len(first))
    rng = np.random.default_rng(0)
    for label in np.unique(labels):
        members = labels[first] == label
        place[members] = rng.permutation(members.sum()) / members.sum()
    return PARTS[np.searchsorted([train, (1 + train) / 2], place, "right")][group.ravel()]


def flowers(draw: int) -> tuple[datasets.Cases, np.ndarray]:
    cases = datasets.fresh_flowers([50, 50, 50], seed=draw)
    shuffled = cases.take(np.random.default_rng(draw).permutation(150))
    return shuffled, np.repeat(PARTS, [105, 23, 22])


def main(spam_file: str, thyroid_file: str) -> None:
    cases, split = flowers(FLOWER_DRAW)
    write("flowers", cases.feature_names, cases.features, cases.labels, split)

    x, y = load_digits(return_X_y=True)
    write("digits", [f"pixel_{i}" for i in range(64)], x, y, assign(x, y, train=0.5))

    x, y = load_breast_cancer(return_X_y=True)
    y = np.array(["malignant", "benign"])[y]
    write("tumours", ["radius", "texture"], x[:, :2], y, assign(x, y, train=0.5))

    table = rdata.read_rda(spam_file)["spam"]
    x, y = table.iloc[:, :-1].to_numpy(), np.where(table["type"] == "spam", "spam", "ham")
    write("spam", list(table.columns[:-1]), x, y, assign(x, y, train=0.6))

    records = np.loadtxt(thyroid_file, delimiter=",", dtype=str)
    records = records[records[:, 15] != "?"]
    x, y = records[:, [15]].astype(float), np.char.replace(records[:, 0], "negative", "healthy")
    write("thyroid", ["tsh"], x, y, assign(records[:, 1:], y, train=0.4))

    emails = datasets.spam().validation
    scores = models.spam().scores(emails, "spam").score
    lines = [
        f"{i},{y},{p:.4f}" for i, (y, p) in enumerate(zip(emails.labels, scores, strict=True), 1)
    ]
    (DATA / "example_predictions.csv").write_text("\n".join(["email,label,p_spam", *lines, ""]))


if __name__ == "__main__":
    main(*sys.argv[1:])
