"""A table of one's own, read as features and labels. It needs nothing that a browser lacks."""

import re
from collections import Counter
from collections.abc import Sequence
from io import StringIO
from pathlib import Path

import numpy as np

from beyond_accuracy.display import listed
from beyond_accuracy.metrics.inputs import Array
from beyond_accuracy.metrics.labels import tidy
from beyond_accuracy.predictions.errors import NeedsOption
from beyond_accuracy.predictions.formats import Source
from beyond_accuracy.predictions.header import Header, find_header, rows_of
from beyond_accuracy.predictions.labels import Spellings, doubt
from beyond_accuracy.predictions.names import position

NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?", re.I | re.A)
MAYBE_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
NO_FEATURE = re.compile(r"(.*[_ ])?id|#|unnamed: 0|", re.I)  # an id, or a row number
Rows = list[tuple[int, list[str]]]  # each after the number of its line


def read(path: Path, label: str, features: Sequence[str] | None) -> tuple[Array, Array, list[str]]:
    """The features, the labels, and the features' names."""
    try:
        return _read(path, label, features)
    except NeedsOption as error:  # its last sentence offers an option of the report's
        cause = str(error).rpartition(". ")[0]
        raise ValueError(f"{cause}. Mend that, and save it as CSV in UTF-8.") from None


def _read(path: Path, label: str, features: Sequence[str] | None) -> tuple[Array, Array, list[str]]:
    content = Source(path).content()
    if not isinstance(content, list):
        raise ValueError(f"{path.name!r} is not a table of text. Save it as CSV.")
    header = find_header(content, [[name] for name in [label, *(features or [])]])
    rows, at = _rows(header), position(header.names, label)
    columns = [position(header.names, name) for name in features or []] or [
        i for i, name in enumerate(header.names) if i != at and not NO_FEATURE.fullmatch(name)
    ]
    if at in columns or not columns:
        raise ValueError(f"There must be one or more features, other than the label {label!r}.")
    values = np.array([_numbers(rows, i, header.names[i]) for i in columns]).T
    return values, _labels(rows, at), [header.names[i] for i in columns]


def _rows(header: Header) -> Rows:
    found = rows_of(StringIO(header.sheet.text), header.separator)
    rows = [(n, list(map(tidy, row))) for n, row in found if n > header.line]
    rows, width = [(n, row) for n, row in rows if any(row)], len(header.names)
    for line, row in rows:
        if len(row) < width or any(row[width:]):
            raise ValueError(f"Line {line} has {len(row)} values, but there are {width} columns.")
    return rows


def _numbers(rows: Rows, i: int, name: str) -> list[float]:
    for line, row in rows:
        if not NUMBER.fullmatch(row[i]):
            raise ValueError(
                f"Line {line}: {name!r} is {row[i]!r:.40}, which is not a number. Mend it, or "
                "list the columns to use, as in features=['height', 'width']."
            )
    commas = [row[i] for _, row in rows if "," in row[i]]
    has_points = any("." in row[i] for _, row in rows)
    if commas and (has_points or all(map(MAYBE_THOUSANDS.fullmatch, commas))):
        raise ValueError(
            f"In {name!r}, {commas[0]} may be thousands or a decimal. Write no commas."
        )
    return [float(row[i].replace(",", ".")) for _, row in rows]


def _labels(rows: Rows, i: int) -> Array:
    for line, row in rows:
        if why := doubt(row[i], in_a_file=True) if row[i] else "the label is missing":
            raise ValueError(f"Line {line} has the label {row[i]!r:.40}: {why}.")
    times = Counter(row[i] for _, row in rows)
    spellings = Spellings(times, exact=False, in_a_file=True)
    labels = np.array([str(spellings.label(row[i])) for _, row in rows])
    cases = Counter(labels.tolist())
    if rare := [name for name in cases if cases[name] < 4]:
        raise ValueError(f"Each class needs 4 cases or more, to share out. See {listed(rare)}.")
    if len(cases) < 2:
        raise ValueError(f"Every case is {listed(list(cases))}. There must be two classes or more.")
    return labels
