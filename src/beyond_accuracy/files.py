"""The course's own files, and the pages that it writes."""

import json
import os
from html import escape
from pathlib import Path

WIDGET = "application/vnd.jupyter.widget-view+json"  # how a notebook file names a live output
MOST_UPLOAD_MB = 100  # what `start` lets a browser send to the kernel


def shipped(folder: str) -> Path:
    """`notebooks` or `data`: inside an installed package, or at the root of a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parents[1] / folder


def lessons() -> list[Path]:
    """The lesson notebooks, in order."""
    return sorted(shipped("notebooks").glob("[0-9][0-9]_*.ipynb"))


def title_of(lesson: Path) -> str:
    """A lesson's first line, such as "03 · Accuracy"."""
    first = json.loads(lesson.read_bytes())["cells"][0]
    return "".join(first["source"]).partition("\n")[0].removeprefix("# ")


def page(title: str, body: str, style: str = "") -> str:
    """A whole HTML page, which asks for no other file."""
    common = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<title>{escape(title)}</title><link rel="icon" href="data:,">'
        f"<style>{common}{style}</style></head><body>{body}</body></html>\n"
    )


def write_whole(path: Path, text: str) -> None:
    """Write a file in one step, so that a failure leaves whatever was there before."""
    target = path.resolve()
    if target.exists() and not target.is_file():
        raise ValueError(f"Cannot write {str(path)!r}: it is not an ordinary file.")
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        draft.write_text(text, encoding="utf-8")
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        raise ValueError(f"Cannot write {str(path)!r}: {error.strerror}.") from None
    finally:
        if draft.exists():
            draft.unlink()
