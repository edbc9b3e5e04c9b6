"""Where the table is in some text: its header line, its separator and its columns."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import NamedTuple

from beyond_accuracy.display import listed
from beyond_accuracy.metrics.labels import tidy
from beyond_accuracy.predictions.errors import NeedsOption
from beyond_accuracy.predictions.labels import is_number
from beyond_accuracy.predictions.names import Needed, lacking, must_have

SEPARATORS = "\t;|, "  # commas and spaces also occur inside values, so they go last
HEAD_LINES, HEAD_LETTERS = 200, 5_000_000  # the header must be this near the top
ID_NAME = re.compile(
    r"(\b|_)(id|index|row|key|(file_?)?name|file|path|image|text|sample)\b|#", re.I
)

csv.field_size_limit(HEAD_LETTERS)

Numbered = tuple[int, list[str]]  # a row, after the number of its last line


class Sheet(NamedTuple):
    """Lines of separated values, each ending in a plain newline."""

    text: str
    name: str = ""  # if it is from a workbook
    guessed_encoding: str = ""  # if it was not Unicode
    hidden: bool = False


@dataclass(frozen=True)
class Header:
    sheet: Sheet
    separator: str
    line: int  # the last line before the cases, counting from 1
    names: list[str]  # one for each value in a row
    above: list[Numbered]  # the rows that are left out as titles
    note: str = ""


def rows_of(lines: Iterator[str], separator: str) -> Iterator[Numbered]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return ((reader.line_num, row) for row in reader if row)


def find_header(sheets: Sequence[Sheet], needed: Needed) -> Header:
    """The header is the first line that holds the columns."""
    found: list[Header] = []
    for sheet in sheets:
        found += islice((each for each in _candidates(sheet) if not lacking(each.names, needed)), 1)
    found = [header for header in found if not header.sheet.hidden] or found
    if len(found) > 1:
        names = listed([header.sheet.name for header in found])
        raise NeedsOption(
            f"The sheets {names} all have those columns. Choose one with {{}}.", sheet=...
        )
    if not found:
        guesses = [guess_header(sheets), *(each for sheet in sheets for each in _candidates(sheet))]
        found = [min(guesses, key=lambda each: len(lacking(each.names, needed)))]
        must_have(found[0].names, needed)
    return _fitted_to_rows(found[0])


def guess_header(sheets: Sequence[Sheet]) -> Header:
    """With no names to look for: the first table, by the separator that suits the most lines."""
    for sheet in sorted(sheets, key=lambda sheet: sheet.hidden):
        guesses = [guess for mark in _separators(sheet) if (guess := _guess(sheet, mark))]
        if guesses:
            return max(guesses, key=lambda guess: guess[0])[1]
    raise ValueError("The file has no table in it: it needs at least two columns.")


def _guess(sheet: Sheet, separator: str) -> tuple[int, Header] | None:
    """The first line about as full as the rest, after how well the lines from there on fit it."""
    lines = _top(sheet)
    head = _rows(lines, separator)
    filled = [sum(bool(cell.strip()) for cell in row) for _, row in head]
    usual = max(Counter(filled).items(), key=lambda item: item[::-1], default=(0, 0))[0]
    if usual < 2:
        return None
    i = next(i for i, cells in enumerate(filled) if cells >= max(2, usual - 1))
    has_numbers = [any(map(is_number, row)) for _, row in head]
    if filled[i] < usual and has_numbers[-1] and not has_numbers[i + 1]:
        i += 1  # that was a title, and not a header over a column with no name
    rows = [row for _, row in head[i:]]
    fit = sum(1 if 1 < len(row) <= len(rows[0]) + 1 else -1 for row in rows)
    if not _starts_with_a_case(rows):
        return fit, [*_readings(sheet, separator, lines, head, i)][-1]
    while i and len(head[i - 1][1]) == len(rows[0]) and has_numbers[i - 1]:
        i -= 1  # a case with some empty cells
    names = [f"column {k + 1}" for k in range(len(rows[0]))]
    note = "The file has no header, so its columns are numbered."
    return fit, Header(sheet, separator, head[i - 1][0] if i else 0, names, head[:i], note)


def _starts_with_a_case(rows: list[list[str]]) -> bool:
    """Whether each cell of the first row is like those below. Text that never repeats may be."""
    first, *below = ([tidy(cell) for cell in row] for row in rows)
    seen, alike = {cell for row in below for cell in row}, []
    for i, cell in enumerate(first):
        column = [row[i] for row in below if i < len(row) and row[i]]
        if 2 * sum(map(is_number, column)) > len(column):
            alike += [is_number(cell)]
        elif cell in seen or len(set(column)) < len(column):
            alike += [cell in seen]
    return bool(alike) and all(alike) and not is_numbered(first)


def is_numbered(names: list[str]) -> bool:
    """As pandas heads columns that have no names."""
    return [name for name in names if name] == [str(i) for i in range(sum(map(bool, names)))]


def _separators(sheet: Sheet) -> str:
    return "\t" if sheet.name else SEPARATORS


def _top(sheet: Sheet) -> list[str]:
    return [f"{line}\n" for line in sheet.text[:HEAD_LETTERS].split("\n", HEAD_LINES)[:HEAD_LINES]]


def _rows(lines: list[str], separator: str) -> list[Numbered]:
    return [(line, row) for line, row in rows_of(iter(lines), separator) if "".join(row).strip()]


def _candidates(sheet: Sheet) -> Iterator[Header]:
    lines = _top(sheet)
    for separator in _separators(sheet):
        head = _rows(lines, separator)
        for i in range(len(head)):
            yield from _readings(sheet, separator, lines, head, i)


def _readings(
    sheet: Sheet, separator: str, lines: list[str], head: list[Numbered], i: int
) -> Iterator[Header]:
    """The ways to take one row as the header."""
    line, row = head[i]
    aligned = _aligned_names(lines[line - 1 :]) if separator == " " and row[0] != "#" else []
    header = Header(sheet, separator, line, list(map(tidy, aligned or row)), head[:i])
    first, *rest = header.names
    if not (separator == " " and first == "#"):
        yield header
    if first.startswith("#"):  # np.savetxt writes its header as a comment
        yield replace(header, names=[first[1:].strip()] * bool(first[1:].strip()) + rest)


def _aligned_names(lines: list[str]) -> list[str]:
    """pandas and R print each value under the end of its name, which may be blank or two words."""
    header, *rows = (line.rstrip() for line in lines[:20] if line.strip())
    if not rows or any(len(row) != len(header) for row in rows):
        return []
    ends = [[word.end() for word in re.finditer(r"\S+", row)] for row in rows]
    cuts = [0, max(each[0] for each in ends), *ends[0][1:]]
    if any(each[1:] != cuts[2:] for each in ends) or "".join(header[k] for k in cuts[1:-1]).strip():
        return []
    return [header[start:end] for start, end in pairwise(cuts)]


def _fitted_to_rows(header: Header) -> Header:
    """Allow for a separator that ends only some lines, and for R's unnamed column of row names."""
    lines, names = _top(header.sheet), header.names
    numbered = [(line, row) for line, row in _rows(lines, header.separator) if line > header.line]
    if not numbered:
        raise ValueError("There are no rows under the header.")
    below, first = [row for _, row in numbered[:50]], lines[numbered[0][0] - 1]
    if header.separator == " ":  # spaces at the end of a line separate nothing
        names, below = trimmed(names), list(map(trimmed, below))
        over_first_value = lines[header.line - 1][: first.find(" ") + 1]
        if (
            names[0]
            and first[0] != " "
            and over_first_value.isspace()
            and len(below[0]) == len(names)
        ):
            raise ValueError(
                "The first column has no name, and another's seems to be two words, so the names "
                "cannot be matched with the columns. Save the table as CSV."
            )
    widths = {len(row) for row in below}
    if widths == {len(trimmed(names))}:
        names = trimmed(names)
    elif widths == {len(names) + 1} and not any(row[-1].strip() for row in below):
        names = [*names, ""]
    elif len(below[0]) == len(names) + 1 and _have_row_names(below, first, header):
        note = "Each row has one more value than the header, so the first was taken as a row name."
        return replace(header, names=["", *names], note=note)
    return replace(header, names=names)


def trimmed(cells: list[str]) -> list[str]:
    return cells[: max(i for i, cell in enumerate(["first", *cells]) if cell.strip())]


def _have_row_names(rows: list[list[str]], first_line: str, header: Header) -> bool:
    """Row names never repeat. But nor do ids, so rule out the other reasons for a long row."""
    firsts, seconds = ({row[i] for row in rows if len(row) > 1} for i in (0, 1))
    unquoted = re.sub('"[^"]*"', "", first_line)
    if re.match(r'"\d+"', first_line) and re.search(r"\d", unquoted):  # as only R writes them
        return len(firsts) == len(rows)
    are_scores = [any(re.fullmatch(r"-?\d*[.,]\d+", c) for c in each) for each in (firsts, seconds)]
    ids_follow = all(map(str.isdigit, firsts)) and len(seconds) == len(rows) and not are_scores[1]
    are_ids = are_scores[0] or (ID_NAME.search(header.names[0]) and not ids_follow)
    split_number = header.separator == "," and any(
        a.lstrip("-").isdigit() and b.isdigit() for row in rows for a, b in pairwise(row[1:])
    )
    return len(firsts) == len(rows) > 2 and not are_ids and not split_number
