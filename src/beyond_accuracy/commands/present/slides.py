"""A lesson that has been run, as slides. docs/teaching.md says what is shown."""

import re
from dataclasses import dataclass, field
from html import escape

from nbformat import NotebookNode

from beyond_accuracy import lesson
from beyond_accuracy.commands import rendering
from beyond_accuracy.commands.present.cells import (
    HEADINGS,
    MOST_LINES,
    is_left_out,
    is_live,
    is_picture,
    lines_in,
    listing,
    output_of,
    screenfuls,
    spoken,
    the_courses_own,
    worth_showing,
)
from beyond_accuracy.lesson import has

MOST_LETTERS = 400  # of prose beside a picture


@dataclass
class Slide:
    kind: str  # its class in slides.css
    heading: str
    body: str
    cells: list[NotebookNode]  # that bring it into a demo
    steps: list[str] = field(default_factory=list)  # shown one at a time, above a view

    def is_in(self, demo: str) -> bool:
        return self.kind == "title" or any(demo in lesson.demos_of(cell) for cell in self.cells)

    def html(self) -> str:
        steps = "".join(f'<div class="step">{step}</div>' for step in self.steps)
        top = f'<div class="steps">{steps}</div>' if steps else f"<header>{self.heading}</header>"
        body = f'<div class="body">{self.body}</div>'
        return f'<section class="{self.kind}" hidden>{top}{body}</section>'


class Slides:
    def __init__(self, title: str, cells: list[NotebookNode], links: rendering.Links) -> None:
        self.links, self.heading = links, rendering.line(title)
        self.slides: list[Slide] = []
        self.view: Slide | None = None  # the latest
        self.is_tagged = any(has(cell, *lesson.PARTS) for cell in cells)
        cells = [cell for cell in cells if not is_left_out(cell)]
        asked = {p.question.id: p for p in lesson.predictions(NotebookNode(cells=cells))}
        taken = {cell.id for p in asked.values() for cell in [*p.setup, *p.reveal]}
        for cell in cells:
            if found := cell.cell_type == "markdown" and HEADINGS.match(cell.source):
                self.heading = rendering.line(found[1])
            if cell.id in asked:
                self._prediction(asked[cell.id])
            elif cell.cell_type == "code":
                is_view_to_try_first = has(cell, "setup") and any(map(is_live, cell.outputs))
                if cell.id not in taken or is_view_to_try_first:
                    self._outputs(cell)
            elif cell.id not in taken:
                self._markdown(cell, is_first=cell is cells[0])
            if cell.metadata.get("point") and self.slides:
                point = self.links.prose(cell, cell.metadata["point"])
                self.slides.append(Slide("point", "The point", point, self.slides[-1].cells))

    def _add(self, kind: str, body: str, *cells: NotebookNode) -> None:
        self.slides.append(Slide(kind, self.heading, body, list(cells)))
        if kind == "view":
            self.view = self.slides[-1]

    def _is_wanted(self, cell: NotebookNode) -> bool:
        """All but the course's own reading matter, which the lecturer says aloud."""
        return (
            has(cell, "slide", "listing", "try", "recap")
            or bool(lesson.demos_of(cell))
            or lesson.slide_type(cell) in ("slide", "subslide", "fragment")
            or not self.is_tagged
            or cell.source not in the_courses_own()
        )

    def _prose(self, cell: NotebookNode) -> str:
        return self.links.prose(cell, spoken(cell))

    def _shown(self, cell: NotebookNode) -> str:
        if cell.cell_type == "markdown":
            return self._prose(cell)
        return listing(cell) + "".join(output_of(output, cell) for output in worth_showing(cell))

    def _markdown(self, cell: NotebookNode, is_first: bool) -> None:
        if has(cell, "try") and self.view and lesson.tries(cell).tasks:
            self._things_to_try(cell, self.view)
        elif is_first or self._is_wanted(cell):
            for i, piece in enumerate(screenfuls(spoken(cell))):
                html = self.links.prose(cell, piece)
                if is_first and not i:
                    self._add("title", html, cell)
                else:
                    self._join("picture", "prose", html, cell, fits=False)

    def _outputs(self, cell: NotebookNode) -> None:
        if code := listing(cell):
            self._add("prose", code, cell)
        for output in worth_showing(cell):
            html = output_of(output, cell)
            if is_live(output):
                self._add("view", html, cell)
            elif is_picture(output):
                self._join("prose", "picture", html, cell, fits=False)
            elif html and self._is_wanted(cell):
                self._join("prose", "result", html, cell, fits=True)

    def _join(self, after: str, kind: str, html: str, cell: NotebookNode, fits: bool) -> None:
        """A result shares a slide with the prose before or after it, and comes at the next press.

        Unless it fits anyway, that is only if the slide has few words.
        """
        last = self.slides[-1] if self.slides else None
        if last and last.kind == after and last.heading == self.heading:
            words = re.sub("<svg.*?</svg>|<[^>]*>", "", last.body + html)
            if fits or len(words) < MOST_LETTERS:
                last.body, last.kind = f'{last.body}<div class="later">{html}</div>', "both"
                last.cells.append(cell)
                return
        self._add(kind, html, cell)

    def _things_to_try(self, cell: NotebookNode, view: Slide) -> None:
        """The view stays where it is, while each task and then its answer come up above it."""
        if view is not self.slides[-1] or view.steps:
            self._add("view", view.body, *view.cells)
            view.cells = view.cells if view.steps else []  # a demo need not show it twice
        opening, tasks, answers = lesson.tries(cell)
        slide, line = self.slides[-1], rendering.line
        slide.cells.append(cell)
        slide.steps = [f"<b>{self.heading.rstrip('.')}</b> {line(HEADINGS.sub('', opening))}"]
        for i, task in enumerate(tasks):
            slide.steps += [f"<b>Try</b> {line(task)}"]
            slide.steps += [f"<b>Answer</b> {line(answer)}" for answer in answers[i : i + 1]]
        slide.steps += [f"<b>Answer</b> {line(answer)}" for answer in answers[len(tasks) :]]

    def _prediction(self, p: lesson.Prediction) -> None:
        asks = self.links.prose(p.question, p.asks.replace("**Predict.**", ""))
        choices = {
            letter: f'<p class="choice"><span class="letter">{letter}</span>'
            f"<span>{rendering.line(text)}</span></p>"
            for letter, text in p.choices.items()
        }
        setup = "".join(map(self._shown, p.setup))
        question = (
            f'<div class="ask">{asks}<div class="choices">{"".join(choices.values())}</div></div>'
        )
        self._add("question", f'<div class="setup">{setup}</div>{question}', p.question)

        answer = choices.get(str(p.answer)) or (
            "" if p.answer is None else f'<p class="choice">{escape(str(p.answer))}</p>'
        )
        outputs = [(o, cell) for cell in p.reveal for o in worth_showing(cell)]
        results = "".join(output_of(o, cell) for o, cell in outputs if not is_live(o))
        why = "".join(self._prose(cell) for cell in p.reveal if cell.cell_type == "markdown")
        why = re.sub(r"\A<p><strong>[a-h]\.</strong> ", "<p>", why) if answer else why
        body = f'<div class="answer">{asks}{answer}</div><div class="results">{results}</div>'
        lines = sum(lines_in(output) for output, _ in outputs if not is_live(output))
        if lines <= MOST_LINES:
            body, why = f'{body}<div class="why">{why}</div>', ""
        if p.reveal or answer:
            self._add("reveal", body, p.question)
        if why:
            self._add("explained", why, p.question)
        for output, cell in outputs:
            if is_live(output):
                self._add("view", output_of(output, cell), p.question)


def failure(last: NotebookNode, title: str) -> list[str]:
    """A slide to put first, if the last cell to run failed. Later is too late to find out."""
    errors = [output for output in last.get("outputs", []) if output.output_type == "error"]
    if not errors or has(last, "raises-exception"):
        return []
    said = "<p>A cell failed, so the slides stop there. Mend it, save, and reload.</p>"
    body = f"{said}{last.source and rendering.code(last.source)}{rendering.output(errors[0])}"
    return [Slide("prose", escape(title), body, []).html()]
