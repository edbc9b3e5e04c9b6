"""How results are written out: numbers as text, and rows of them as a table."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from math import isnan
from numbers import Real
from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"  # how a notebook file names a live output
# In the metadata of an output that can do without its widget.
STILL: dict[str, Any] = {"beyond_accuracy": "still"}
LEFT_AT = "beyond_accuracy_left_at"  # in metadata: views' stills, at the settings last left
# What brings a saved output back to life. It runs nothing further on, so it spoils no question.
RUN_UP_TO_HERE = "Kernel > Restart Kernel and Run up to Selected Cell"


def percent(share: float, digits: int = 1) -> str:
    """A share as a percentage. Only none prints as 0%, and only all as 100%."""
    if isnan(share):
        return "undefined"
    for places in range(digits, max(digits, 2) + 1):
        if share in (0, 1) or round(100 * share, places) not in (0, 100):
            return f"{share:.{places}%}"
    return "<0.01%" if share < 0.5 else ">99.99%"


def decimal(value: float, digits: int = 3) -> str:
    """A number to a fixed count of decimal places."""
    return "undefined" if isnan(value) else f"{value:z,.{digits}f}"


def signed(gap: float, digits: int) -> str:
    """A difference. Only none prints as 0, so that one can see which side of 0 it is on."""
    if isnan(gap):
        return "undefined"
    places = next((d for d in range(digits, digits + 4) if round(gap, d)), digits)
    return f"{gap:+z,.{places}f}"


def count(cases: float) -> str:
    """A number of cases. An expected number need not be whole."""
    return f"{cases:,.0f}" if float(cases).is_integer() else f"{cases:,.1f}"


def printable(value: object) -> str:
    """Text with any control characters spelt out, so that it cannot steer a terminal."""
    text = str(value)
    return (
        text
        if text.isprintable()
        else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)
    )


def listed(labels: Sequence[object], most: int = 10) -> str:
    """Labels as they are quoted in an error."""
    more = f" and {len(labels) - most:,} more" if len(labels) > most else ""
    return ", ".join(f"{label!r:.40}" for label in labels[:most]) + more


class Table:
    """Rows under a header, shown as a table in a notebook and as aligned text elsewhere."""

    def __init__(
        self, header: Sequence[object], rows: Iterable[Sequence[object]], notes: Iterable[str] = ()
    ) -> None:
        self.header = [printable(cell) for cell in header]
        self.rows = [[printable(cell) for cell in row] for row in rows]
        self.notes = [printable(note) for note in notes]
        if any(len(row) != len(self.header) for row in self.rows):
            raise ValueError(f"Each row needs {len(self.header)} cells, one for each heading.")

    @classmethod
    def of(
        cls,
        data: Mapping[str, Iterable[Any]] | Sequence[Mapping[str, Any]],
        percent: Collection[str] = (),
        decimals: int = 3,
    ) -> "Table":
        """From a dict of columns, or a list with a dict for each row. It formats the numbers."""
        if not isinstance(data, Mapping):
            data = {name: [row[name] for row in data] for name in (data[0] if data else ())}
        columns = {name: list(values) for name, values in data.items()}
        if unknown := [name for name in percent if name not in columns]:
            raise ValueError(f"percent must list some of the columns, not {listed(unknown)}.")
        if len({len(values) for values in columns.values()}) != 1:
            raise ValueError("A table needs one or more columns, all of the same length.")
        texts = [_written(values, name in percent, decimals) for name, values in columns.items()]
        return cls(list(columns), list(zip(*texts, strict=True)))

    def __repr__(self) -> str:
        rows = [self.header, *self.rows]
        widths = [max(map(len, cells)) for cells in zip(*rows, strict=True)]
        lines = [
            "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
            for row in rows
        ]
        return "\n".join(lines + self.notes)

    def _repr_html_(self) -> str:
        def line(row: list[str], tag: str) -> str:
            first = f'<{tag} style="text-align:left">{as_html(row[0])}</{tag}>'
            rest = "".join(f"<{tag}>{as_html(cell)}</{tag}>" for cell in row[1:])
            return f"<tr>{first}{rest}</tr>"

        body = "".join(line(row, "td") for row in self.rows)
        notes = "".join(f"<p>{as_html(note)}</p>" for note in self.notes)
        return (
            f'<div class="scrolls" tabindex="0"><table style="font-size:inherit;margin-left:0">'
            f"<thead>{line(self.header, 'th')}</thead><tbody>{body}</tbody></table></div>{notes}"
        )


def _written(column: list[Any], as_percent: bool, decimals: int) -> list[object]:
    """Short numbers, such as counts and thresholds, keep just the places that they have."""
    if not all(isinstance(value, Real) and not isinstance(value, bool) for value in column):
        return column
    if as_percent:
        return [percent(value) for value in column]
    known = [value for value in column if not isnan(value)]
    exact = (d for d in range(decimals + 2) if all(round(value, d) == value for value in known))
    places = next(exact, decimals)
    return ["undefined" if isnan(value) else f"{value:z,.{places}f}" for value in column]


class ShownAsTable:
    """Gives a result with a `table` method its display."""

    def table(self) -> Table:
        raise NotImplementedError

    def __repr__(self) -> str:
        return repr(self.table())

    def _repr_html_(self) -> str:
        return self.table()._repr_html_()


def as_html(text: str) -> str:
    """Text that stays text in a notebook, which would typeset what lies between two `$`."""
    from html import escape  # slow to import, and needed only for display

    return escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")
