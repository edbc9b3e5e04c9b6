"""A lesson that has been run, as the body of a web page."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import quote

from nbformat import NotebookNode

from beyond_accuracy import lesson
from beyond_accuracy.commands import rendering
from beyond_accuracy.commands.rendering import Links
from beyond_accuracy.commands.shelf import Book
from beyond_accuracy.commands.showing import EXERCISE
from beyond_accuracy.commands.site import asking


@dataclass(frozen=True)
class Page:
    book: Book
    links: Links
    in_browser: str | None  # the lesson's address in the browser edition, if there is one

    def body(self) -> str:
        return "\n".join(self._parts())

    def _parts(self) -> Iterator[str]:
        asked = {id(p.question): p for p in lesson.predictions(self.book.notebook)}
        revealing = {id(cell) for p in asked.values() for cell in p.reveal}
        cells = [c for c in self.book.notebook.cells if id(c) not in revealing and _is_shown(c)]
        while cells:
            cell, following = cells.pop(0), cells[:1]
            if id(cell) in asked:
                yield self._prediction(asked[id(cell)])
            elif cell.cell_type == "markdown" and any(map(_exercises_in, following)):
                yield self._exercises(cell, cells.pop(0))
            elif _exercises_in(cell):
                yield self._exercises(NotebookNode(source=""), cell)
            elif lesson.has(cell, "desktop") and cell.cell_type == "markdown":
                inside = [cell]
                while cells and lesson.has(cells[0], "desktop"):
                    inside.append(cells.pop(0))
                yield self._elsewhere(inside)
            else:
                yield self._cell(cell)

    def _cell(self, cell: NotebookNode) -> str:
        if cell.cell_type == "markdown":
            part = next((tag for tag in ("try", "recap") if lesson.has(cell, tag)), None)
            html = self.links.prose(cell)
            return f'<div class="{part}">{html}</div>' if part else html
        alt = cell.metadata.get("alt", "")
        return "\n".join([_code(cell), *(rendering.output(o, alt) for o in cell.outputs)])

    def _prediction(self, p: lesson.Prediction) -> str:
        key = asking.key_of(self.book.page, p.question.source)
        reveal = "\n".join(map(self._cell, filter(_is_shown, p.reveal)))
        asks = self.links.prose(p.question, p.asks)
        return asking.prediction(key, asks, p.choices, p.answer, reveal)

    def _exercises(self, prose: NotebookNode, checking: NotebookNode) -> str:
        """Those that a cell checks. The prose above it sets the first."""
        first, *others = _exercises_in(checking)
        parts = [self._exercise(prose, checking, first)]
        for exercise in others:
            heading = NotebookNode(source=f"### Exercise {exercise['name']}")
            parts += [self._exercise(heading, checking, exercise)]
        return "".join(parts)

    def _exercise(self, prose: NotebookNode, cell: NotebookNode, found: Mapping[str, Any]) -> str:
        if found["verdicts"]:
            asks, choices = lesson.split_choices(prose.source)
            key = asking.key_of(self.book.page, found["name"] + prose.source)
            return asking.question(key, self.links.prose(prose, asks), choices, found)
        heading = re.match(r"#+ (.*)\s*", prose.source)
        title = rendering.line(heading[1] if heading else f"Exercise {found['name']}")
        asks = self.links.prose(prose, prose.source[heading.end() if heading else 0 :])
        if self.in_browser:
            address = f"{self.in_browser}&amp;cell={quote(cell.get('id', ''))}"
            where = f'<p><a class="button" href="{address}">Solve it in your browser</a></p>'
        else:
            where = '<p class="aside">The notebook checks this one. Here you can read it.</p>'
        return _fold(title, "needs Python", f"{asks}{_code(cell)}{where}{found['help']}")

    def _elsewhere(self, cells: list[NotebookNode]) -> str:
        """Prose that tells the reader to do what only an installed course can."""
        html = "\n".join(map(self._cell, cells))
        heading = re.match(r"<h\d.*?</h\d>", html)
        above = heading[0] if heading else ""
        return above + _fold(
            "On your own computer", "needs the course installed", html[len(above) :]
        )


def _is_shown(cell: NotebookNode) -> bool:
    is_empty = cell.cell_type == "raw" or not cell.source.strip()
    return not (is_empty or lesson.has(cell, "notebook"))


def _exercises_in(cell: NotebookNode) -> list[dict[str, Any]]:
    shown = (output.get("data", {}) for output in cell.get("outputs", []))
    return [data[EXERCISE] for data in shown if EXERCISE in data]


def _code(cell: NotebookNode) -> str:
    if lesson.defines_exercise(cell):
        return ""
    if not lesson.is_collapsed(cell):
        return rendering.code(cell.source)
    source = re.sub(r"\A#.*\n", "", cell.source)  # a notebook shows that line in place of the code
    return f'<details class="source"><summary>The code</summary>{rendering.code(source)}</details>'


def _fold(title: str, needs: str, inside: str) -> str:
    summary = f'<summary><b>{title}</b> <span class="aside">{needs}</span></summary>'
    return f'<details class="card elsewhere">{summary}{inside}</details>'
