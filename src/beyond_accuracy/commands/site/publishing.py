"""Put a new site in place of the last: all of it or none, and with nobody's work lost."""

import json
import os
import signal
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

OURS = "<!-- Written by `beyond-accuracy site`, which may replace it. -->"
RECORD = ".beyond-accuracy.json"  # each file that the last build wrote, with its hash


@contextmanager
def replacing(folder: Path, expected: Collection[str]) -> Iterator[Path]:
    """Yields a folder to write the site in. What can be known to fail does so before any work."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _must_be_ours(folder, expected)
        with TemporaryDirectory(prefix=".building-", dir=folder) as draft:
            yield Path(draft)
            _move_in(Path(draft), folder)
    except OSError as error:
        raise ValueError(
            f"Cannot write the site in {str(folder)!r}: {error.strerror or error}."
        ) from None


def _move_in(draft: Path, folder: Path) -> None:
    """All that needs room on the disk is done first. After that, files only change their names."""
    new = {f.relative_to(draft).as_posix(): _hash(f) for f in draft.rglob("*") if f.is_file()}
    (draft / RECORD).write_text(json.dumps(new, indent=0, sort_keys=True))
    _must_be_ours(folder, new)
    last = _record(folder)
    present = [name for name in last | new if (folder / name).is_file()]
    edited = [n for n in present if _hash(folder / n) not in (last.get(n), new.get(n))]
    aside = next(p for i in count(1) if not os.path.lexists(p := folder / f".edited-{i}"))
    for path in [*(folder / name for name in new), *(aside / name for name in edited)]:
        path.parent.mkdir(parents=True, exist_ok=True)

    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        for name in edited:
            (folder / name).replace(aside / name)
            print(f"{name} may have been edited by hand, so it is kept as {aside / name}.")
        for name in [*new, RECORD]:
            (draft / name).replace(folder / name)
        for name in last.keys() - new.keys():
            (folder / name).unlink(missing_ok=True)
            with suppress(OSError):  # unless something else is in it
                os.removedirs((folder / name).parent)
    finally:
        signal.signal(signal.SIGINT, usual)


def _must_be_ours(folder: Path, names: Collection[str]) -> None:
    last = _record(folder)
    for name in names:
        path = folder / name
        if path.is_dir() or (
            path.exists() and name not in last and OURS.encode() not in path.read_bytes()
        ):
            raise ValueError(f"{str(path)!r} is not ours to replace. Choose another folder.")


def _record(folder: Path) -> dict[str, str]:
    """With no record that can be read, every page counts as edited."""
    try:
        record = dict(json.loads((folder / RECORD).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}
    inside = folder.resolve()
    return {name: h for name, h in record.items() if inside in (folder / name).resolve().parents}


def _hash(file: Path) -> str:
    return sha256(file.read_bytes()).hexdigest()
