"""What kind of file this is, going by its content and not by its name."""

import gzip
import io
import re
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from beyond_accuracy.predictions import limits
from beyond_accuracy.predictions.errors import NeedsOption
from beyond_accuracy.predictions.header import Sheet

PARQUET, GZIP = b"PAR1\x15", b"\x1f\x8b"
WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # .xlsx and the older .xls
JSON_LINES = re.compile(r'(\s*(#|//|```).*\n){0,5}\s*\{\s*"')  # a comment is then refused by name
UNSUPPORTED = {
    "an OpenDocument file": rb"PK\x03\x04.{26}mimetype",
    "an Arrow or Feather file": rb"ARROW1|FEA1|\xff{4}",
    "a NumPy file": rb"\x93NUMPY",
    "a pickle": rb"\x80[\x02-\x05]",
    "an HDF5 file": rb"\x89HDF",
    "an R data file": rb"RD[XA]\d\n|X\n\0\0",
    "a database": rb"SQLite format 3|.{8}DUCK\W\0",
    "an SPSS, Stata or MATLAB file": rb"\$FL[23]|<stata_dta>|MATLAB \d\.\d MAT",
    "an ORC or Avro file": rb"ORC[\0-\x08\x11-\x1f]|Obj\x01",
    "an archive other than gzip": rb"BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc|.{257}ustar",
    "a PDF or a picture": rb"%PDF-|\x89PNG|\xff\xd8\xff",
    "HTML or XML": rb"\s*<(?i:!doctype|html|\?xml|table)",
    "an ARFF file": rb"(%[^\n]*\n|\s)*(?i:@relation)",
    "one JSON document": rb'\s*(\[\s*[\[{]|\{\s*\n|\{"[^"]*": ?[\[{](?!.*\}\s*\n\{))',
}


class Parquet(NamedTuple):
    file: Path | bytes


class JsonLines(NamedTuple):
    text: str


Content = list[Sheet] | Parquet | JsonLines


@dataclass(frozen=True)
class Source:
    path: Path
    upload: bytes | None = None  # the content, if it is not on this disk

    def content(self, encoding: str | None = None, sheet: str | None = None) -> Content:
        name = self.path.name
        if name.startswith("~$"):
            raise ValueError(f"{name!r} is only Excel's lock on {name[2:]!r}. Open that one.")
        data = self._read() if self.upload is None else self.upload
        if isinstance(data, Path):
            return Parquet(data)
        data = _unpacked(data) if data.startswith(GZIP) else data
        limits.check_bytes(len(data))
        if not data or data.isspace():
            raise ValueError(f"{name!r} is empty.")
        top = data[:1_000_000]
        for kind, beginning in UNSUPPORTED.items():
            if re.match(beginning, top, re.S):
                raise unsupported(f"{name!r} is {kind}")
        if data.startswith(PARQUET):
            return Parquet(data)
        if data.startswith(WORKBOOKS):
            from beyond_accuracy.predictions.workbooks import sheets_of

            return sheets_of(data, sheet)

        text, guessed = _decoded(data, encoding)
        del data  # these files can be large
        if "\0" in text:
            raise NeedsOption(
                f"{name!r} is not plain text, or a supported format. If it is UTF-16, use {{}}.",
                encoding="utf-16-le",
            )
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        return JsonLines(text) if JSON_LINES.match(text) else [Sheet(text, "", guessed)]

    def _read(self) -> bytes | Path:
        """A Parquet file stays on the disk, since just a few of its columns are needed."""
        path = self.path.expanduser()
        try:
            with path.open("rb") as file:
                if not path.is_file():  # a pipe
                    return file.read(limits.MOST_BYTES + 1)
                if file.read(len(PARQUET)) == PARQUET:
                    return path
            limits.check_bytes(path.stat().st_size)
            return path.read_bytes()
        except OSError as error:
            raise ValueError(f"Cannot read {str(path.absolute())!r}: {error.strerror}.") from None


def unsupported(what: str) -> ValueError:
    return ValueError(
        f"{what}, which is not supported. Save it as CSV, .xlsx, Parquet or JSON Lines."
    )


def _unpacked(data: bytes) -> bytes:
    try:
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise ValueError(f"The gzip file is damaged: {error}.") from None


def _decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and its encoding if that had to be guessed."""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff"), ""
        except (LookupError, UnicodeError) as error:
            raise ValueError(f"Cannot read the file as {encoding!r}: {error}.") from None

    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    used = str(decoded.original_encoding)
    return decoded.unicode_markup or "", "" if used.startswith("utf") else used
