"""A workbook's sheets as lines of text, with what a person would see in each cell."""

import csv
import io
import re
from bisect import bisect_right
from pathlib import PurePosixPath
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from beyond_accuracy.display import listed
from beyond_accuracy.predictions import limits
from beyond_accuracy.predictions.formats import unsupported
from beyond_accuracy.predictions.header import Sheet

CELL = re.compile(rb' r="([A-Z]+)(\d+)"')
PLACES = re.compile(rb' (?:r|ref)="[A-Z]*\d+(?::[A-Z]+\d+)?"')
FORMULA = re.compile(
    rb'<c r="([A-Z]+)(\d+)"[^>]*><f\b[^>]*?(?:/>|>[^<]*</f>)(?:<v ?/>|<v>([^<]*)</v>)?</c>'
)


def sheets_of(data: bytes, wanted: str | None) -> list[Sheet]:
    """A sheet that Excel does not offer to show is read only by name."""
    try:
        data, row_numbers = _mended(data) if data.startswith(b"PK") else (data, {})
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tables = [about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
        offered = [about for about in tables if about.visible != SheetVisibleEnum.VeryHidden]
        chosen = offered if wanted is None else [one for one in tables if one.name == wanted]
        if not chosen:
            names = listed([about.name for about in offered])
            raise ValueError(f"There is no sheet {wanted!r}. The sheets are {names}.")
        return [
            Sheet(
                _lines(
                    book.get_sheet_by_name(about.name, load_merged_cells=True),
                    row_numbers.get(about.name),
                ),
                about.name,
                hidden=about.visible != SheetVisibleEnum.Visible,
            )
            for about in chosen
        ]
    except Exception as error:  # each layer of a damaged file fails in a way of its own
        if type(error) is ValueError:
            raise
        cause = " ".join(str(error).split()) or type(error).__name__
        raise ValueError(f"The file is not a workbook that can be opened: {cause:.100}.") from None


def _lines(sheet: Any, row_numbers: list[int] | None) -> str:
    """A line for each row, numbered as in the sheet. A merged cell fills the rows that it spans."""
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        for row in rows[top + 1 : bottom + 1]:
            if left < len(row) and row[left] == "" and row.count("") < len(row):
                row[left] = rows[top][left]
    text, last = io.StringIO(), 0
    writer = csv.writer(text, "excel-tab", lineterminator="\n")
    for number, row in zip(row_numbers or range(1, len(rows) + 1), rows, strict=False):
        text.write("\n" * (number - last - 1))
        writer.writerow(map(_cell, row))
        last = number
    return text.getvalue()


def _cell(value: object) -> str:
    whole = isinstance(value, float) and value.is_integer()
    shown = value.value if isinstance(value, CellError) else value
    return f"{value:.0f}" if whole else " ".join(str(shown).split())


def _mended(data: bytes) -> tuple[bytes, dict[str, list[int]]]:
    """An .xlsx that calamine reads rightly, and the real numbers of any rows that were moved."""
    packed, row_numbers = io.BytesIO(), {}
    with ZipFile(io.BytesIO(data)) as old, ZipFile(packed, "w") as new:
        if "xl/workbook.xml" not in old.namelist():
            is_binary = "xl/workbook.bin" in old.namelist()
            raise unsupported(
                "The file is " + ("an .xlsb workbook" if is_binary else "a zip archive")
            )
        limits.check_bytes(sum(part.file_size for part in old.infolist()))
        sheets, by_a_program = _sheet_names(old), b"fullCalcOnLoad" in old.read("xl/workbook.xml")
        for name in old.namelist():
            part = old.read(name)
            if sheet := name.endswith(".xml") and sheets.get(PurePosixPath(name).name):
                part = _marking_uncalculated(part, by_a_program)
                part, row_numbers[sheet] = _closed_up(part, sheet)
            new.writestr(name, part)
    return packed.getvalue(), row_numbers


def _sheet_names(book: ZipFile) -> dict[str, str]:
    """By the name of the file that holds each."""
    links = ElementTree.fromstring(book.read("xl/_rels/workbook.xml.rels"))
    files = {link.get("Id"): PurePosixPath(link.attrib["Target"]).name for link in links}
    sheets = ElementTree.fromstring(book.read("xl/workbook.xml")).iterfind(".//{*}sheet")
    return {
        files[link]: sheet.attrib["name"]
        for sheet in sheets
        for key, link in sheet.items()
        if key.endswith("}id")
    }


def _marking_uncalculated(xml: bytes, by_a_program: bool) -> bytes:
    """A program that writes a formula cannot work it out, and stores nothing, or else 0."""
    worked = {column for column, _, value in FORMULA.findall(xml) if value not in (b"", b"0")}

    def marked(cell: re.Match[bytes]) -> bytes:
        column, row, value = cell.groups()
        is_blank = not value and b't="str"' not in cell[0]  # a formula may give empty text
        if is_blank or (value == b"0" and by_a_program and column not in worked):
            return b'<c r="%s%s" t="str"><v>#UNCALCULATED!</v></c>' % (column, row)
        return cell[0]

    return FORMULA.sub(marked, xml)


def _closed_up(xml: bytes, sheet: str) -> tuple[bytes, list[int]]:
    """calamine holds every cell up to the furthest, so take the wide gaps out of a sheet."""
    cells = CELL.findall(xml)
    columns = sorted(map(_column_number, {column for column, _ in cells}))
    rows = sorted({int(row) for _, row in cells})
    if len(rows) * len(columns) > limits.MOST_CELLS:
        raise ValueError(f"Sheet {sheet!r} spans over {limits.MOST_CELLS:,} cells. Use a CSV.")
    if not cells or rows[-1] * columns[-1] < 2 * len(rows) * len(columns) + 100_000:
        return xml, []

    def moved(place: re.Match[bytes]) -> bytes:
        column = place[1] and _column_letters(bisect_right(columns, _column_number(place[1])) or 1)
        return b"%s%d" % (column, bisect_right(rows, int(place[2])) or 1)

    return PLACES.sub(lambda places: re.sub(rb"([A-Z]*)(\d+)", moved, places[0]), xml), rows


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("@")) * 26**i for i, letter in enumerate(reversed(letters)))


def _column_letters(number: int) -> bytes:
    before, last = divmod(number - 1, 26)
    return (_column_letters(before) if before else b"") + bytes([ord("A") + last])
