"""How far a learner has got, worked out from their saved notebooks. None of them is run."""

import re
from functools import partial
from pathlib import Path
from typing import NamedTuple

from nbformat import NotebookNode

from beyond_accuracy import lesson
from beyond_accuracy.display import Table
from beyond_accuracy.resources import lessons

SAID = re.compile(r"Exercise (\d+\.\d)\. (Correct|Not yet|Not answered)\.")  # by exercises.check
MARKS = {"Correct": "right", "Not yet": "wrong", "Not answered": "untried"}


class Standing(NamedTuple):
    """Where a learner stands in one lesson."""

    original: Path
    title: str
    run: str  # how far, in words
    marks: dict[str, str]  # for each exercise: right, wrong or untried
    worked_at: float = 0  # when it was last saved, if there is work in it
    last_run: str = ""  # the id of the lowest cell that was run
    is_outdated: bool = False


def progress(folder: str | Path = ".") -> Table:
    """A row for each lesson, as it was last saved in this folder."""
    found = standings(Path(folder))
    rows = [
        [
            s.title.partition(":")[0],
            s.run,
            *map(partial(_marked, s), MARKS.values()),
        ]
        for s in found
    ]
    return Table(["lesson", "cells run", *MARKS.values()], rows, notes_on(found))


def standings(folder: Path) -> list[Standing]:
    return [_standing(original, folder / original.name) for original in lessons()]


def notes_on(found: list[Standing]) -> list[str]:
    outdated = [s.original.name[:2] for s in found if s.is_outdated]
    if not outdated:
        return []
    return [
        f"Lessons with a newer version: {', '.join(outdated)}. To set your copy aside and get the "
        f"new one, add --fresh {outdated[0]} (or --fresh all) to the start command."
    ]


def _marked(standing: Standing, mark: str) -> str:
    return " ".join(number for number, own in standing.marks.items() if own == mark) or "-"


def _standing(original: Path, copy: Path) -> Standing:
    newest = lesson.read(original)
    standing = partial(Standing, original, lesson.title_of(newest))
    untried = dict.fromkeys(lesson.exercise_numbers(newest), "untried")
    if not copy.exists():
        return standing("not started", untried)
    try:
        notebook = lesson.read(copy)
        marks, is_outdated = _marks(notebook), lesson.edition(notebook) != lesson.edition(newest)
        code = [cell for cell in notebook.cells if cell.cell_type == "code" and cell.source.strip()]
        run = [cell for cell in code if cell.execution_count]
    except Exception:  # a damaged notebook can fail in any way, and must not hide the others
        return standing("cannot be read", {})

    if lesson.is_stamped(notebook) or len(run) < len(code):
        begun, how_far = bool(run), f"{len(run)} of {len(code)}"
    else:  # it came already run. Jupyter notes Python's version only once it has been opened
        begun = "version" in notebook.metadata.get("language_info", {})
        run, how_far = [], "unknown"
    if not begun:
        return standing("not started", marks, is_outdated=is_outdated)
    last_run = run[-1].get("id", "") if run else ""
    return standing(how_far, marks, copy.stat().st_mtime, last_run, is_outdated)


def _marks(notebook: NotebookNode) -> dict[str, str]:
    """What the checker last said, wherever in the notebook it was asked."""
    marks = dict.fromkeys(lesson.exercise_numbers(notebook), "untried")
    run = [cell for cell in notebook.cells if cell.get("outputs")]
    for cell in sorted(run, key=lambda cell: cell.execution_count or 0):
        for output in cell.outputs:
            if output.output_type == "error":
                marks |= dict.fromkeys(lesson.exercise_numbers(NotebookNode(cells=[cell])), "wrong")
            text = output.get("text") or output.get("data", {}).get("text/plain", "")
            marks |= {number: MARKS[status] for number, status in SAID.findall(text)}
    return marks
