"""Lesson 14's form: a path or an upload, drop-downs for the columns, and the report below."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import Field, fields
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from beyond_accuracy.display import RUN_UP_TO_HERE, STILL
from beyond_accuracy.drawing import notebook
from beyond_accuracy.drawing.player.parts import picture
from beyond_accuracy.drawing.view import View
from beyond_accuracy.evaluate import report_on
from beyond_accuracy.evaluate.options import NEEDS, Options, as_box, score_columns
from beyond_accuracy.evaluate.report import Report
from beyond_accuracy.evaluate.upload import Upload
from beyond_accuracy.predictions.errors import NeedsOption
from beyond_accuracy.predictions.files import column_names, read
from beyond_accuracy.predictions.formats import Source
from beyond_accuracy.predictions.header import guess_header
from beyond_accuracy.resources import shipped

EXAMPLE = shipped("data") / "example_predictions.csv"
MOST_SCORE_BOXES = 50
FOR_A_NEED = [*NEEDS, "choose_on"]
FOR_READING = ["encoding", "exact_labels"]
PLACEHOLDERS = {
    "threshold": "0.5, if the scores are probabilities",
    "recall": "such as 90%",
    "precision": "such as 50%",
    "choose_on": "the path of your validation cases",
    "encoding": "such as cp1251",
}
NEXT_STEP = "Choose the columns, if you have not, and press the button."


class Form:
    """Any change clears the result, so that what is shown always belongs to what is chosen."""

    def __init__(self) -> None:
        if not notebook.can_be_live():
            raise ValueError("The form needs ipywidgets 8. Here, use report_file instead.")
        self.path = _field(
            widgets.Text,
            "file path",
            placeholder="type one, then press Enter",
            continuous_update=False,
        )
        self.upload, self.scores, self.result = Upload(), widgets.VBox(), widgets.VBox()
        self.boxes = {o.name: _box_for(o) for o in fields(Options) if o.name != "score"}
        self.truth, self.positive = self.boxes["truth"], self.boxes["positive"]
        self.button = widgets.Button(
            description="Make the report", button_style="primary", layout={"width": "12em"}
        )
        self.box = self._laid_out()
        self.name, self.is_busy = "", False
        self.columns: list[str] = []
        self.picked: dict[str, object] = {}  # by the box's title
        self.source: Source | None = None
        self.listed_from: object = None  # the state of the file that the lists were made from
        self.report: Report | None = None

        self.path.observe(self._on(self._open_path), "value")
        self.path.on_msg(self._on(self._reread))  # Enter, even if the path is as it was
        self.upload.on_msg(self._receive)
        redo = dict.fromkeys(["sheet", *FOR_READING], self._offer_columns)
        redo |= {"truth": self._offer_classes, "positive": self._offer_scores}
        for name, box in self.boxes.items():
            box.observe(self._on(redo.get(name, lambda: None)), "value")
        self.button.on_click(self._on(self._make_report))

        with self._step():
            self._open_path()
        self.truth.value, self.positive.value = "label", "spam"
        self.scores.children[0].value = "p_spam"
        self.button.click()

    def _laid_out(self) -> widgets.VBox:
        first = ["sheet", "truth", "positive"]
        rest = [name for name in self.boxes if name not in [*first, *FOR_A_NEED, *FOR_READING]]
        top, main, need, reading = (
            [self.boxes[n] for n in names] for names in (first, rest, FOR_A_NEED, FOR_READING)
        )
        folds = widgets.Accordion(
            [widgets.VBox(need), widgets.VBox(reading)],
            titles=["What you need: costs, a floor or a budget", "Encoding and exact labels"],
            layout={"width": "38em"},
        )
        parts = [self.path, self.upload, *top, self.scores, *main, folds, self.button, self.result]
        return widgets.VBox(parts).add_class("beyond-accuracy-form")

    @contextmanager
    def _step(self) -> Iterator[None]:
        """One thing that the user does. The boxes that it changes start nothing of their own."""
        self.is_busy, self.report = True, None
        self._say(NEXT_STEP)
        try:
            yield
        except NeedsOption as error:
            self._say(f"✗ {error.worded(as_box)}")
        except ValueError as error:
            self._say(f"✗ {error}")
        finally:
            self.is_busy = False

    def _on(self, action: Callable[[], None]) -> Callable[..., None]:
        def run(event: object, *_: object) -> None:
            if not self.is_busy:
                if isinstance(event, dict):  # a change of value
                    self.picked[event["owner"].description] = event["new"]
                with self._step():
                    action()

        return run

    def _open_path(self) -> None:
        typed = _as_path(self.path.value)
        self._open(Source(typed or EXAMPLE), (typed or EXAMPLE).name)

    def _receive(self, _: object, message: dict[str, Any], pieces: list[memoryview]) -> None:
        with self._step():
            if "start" not in message or self.source:  # later pieces find the lists cleared
                self.path.value = ""
                self._open(None, message["name"])
            self._say("Uploading...")
            if source := self.upload.take(message, pieces):
                self._open(source, message["name"])

    def _open(self, source: Source | None, name: str) -> None:
        """How the last file was read says nothing about this one. What was asked of it stays."""
        self.name, self.source = name, source
        self._say(NEXT_STEP)
        self.boxes["encoding"].value, self.boxes["exact_labels"].value = "", False
        self.boxes["sheet"].value = self.picked["sheet"] = None
        self._offer_columns()

    def _reread(self) -> None:
        if self._state() != self.listed_from:
            self._offer_columns()

    def _state(self) -> object:
        with suppress(OSError):
            if self.source and self.source.upload is None:
                about = self.source.path.expanduser().stat()
                return about.st_mtime_ns, about.st_size
        return self.source

    def _offer_columns(self) -> None:
        self.columns, self.listed_from, sheet, sheets = [], None, self.boxes["sheet"], []
        try:
            if self.source is not None:
                content = self.source.content(self.boxes["encoding"].value or None)
                if isinstance(content, list) and content[0].name:
                    sheets = [one.name for one in content]
                    chosen = (
                        sheet.value if sheet.value in sheets else guess_header(content).sheet.name
                    )
                    self.picked["sheet"], content = chosen, [content[sheets.index(chosen)]]
                self.columns = list(dict.fromkeys(filter(None, column_names(content))))
        finally:
            self._offer(sheet, sheets)
            sheet.layout.display = None if len(sheets) > 1 else "none"
            for option in fields(Options):
                if option.metadata["flag"].get("metavar") == "COL":
                    self._offer(self.boxes[option.name], self.columns)
            self._offer_classes()
        self.listed_from = self._state()

    def _offer_classes(self) -> None:
        classes = []
        try:
            if self.source is not None and self.truth.value is not None:
                wanted = Options(**self._chosen("truth", "sheet", *FOR_READING)).wanted
                classes = read(self.source, wanted, as_box, lambda _: None).truth.classes
        finally:
            self._offer(self.positive, map(str, classes))
            self._offer_scores()

    def _offer_scores(self) -> None:
        """One box for the positive class's score or, among many classes, one for each."""
        classes = [label for _, label in self.positive.options[1:]]
        each = self.positive.value is None and 2 < len(classes) <= MOST_SCORE_BOXES
        self.scored = classes if each else [""]
        titles = [f"score for {label}" for label in classes] if each else ["score column"]
        if titles != [box.description for box in self.scores.children]:
            notebook.replace_children(self.scores, [_field(widgets.Dropdown, t) for t in titles])
            for box in self.scores.children:
                box.observe(self._on(lambda: None), "value")
        for box in self.scores.children:
            self._offer(box, self.columns)

    def _offer(self, box: widgets.Dropdown, choices: Iterable[str]) -> None:
        """What the user last picked comes back whenever it is on offer."""
        picked, values = self.picked.get(box.description), [None, *choices]
        box.index = None
        box.options = [(value or "(none)", value) for value in values]
        box.index = values.index(picked) if picked in values else 0

    def _chosen(self, *names: str) -> dict[str, Any]:
        return {name: self.boxes[name].value for name in names if self.boxes[name].value}

    def _make_report(self) -> None:
        self._say("Working...")
        self._reread()
        if self.source is None or self.truth.value is None:
            raise ValueError("Choose the truth column." if self.source else "Choose a file.")
        boxes = zip(self.scored, self.scores.children, strict=True)
        score = score_columns({label: box.value for label, box in boxes if box.value})
        given = self._chosen(*self.boxes)
        given["choose_on"] = _as_path(self.boxes["choose_on"].value)
        self.report = report_on(self.source, Options(score=score, **given), as_box)
        notebook.replace_children(self.result, list(map(_as_widget, self.report.pieces())))

    def _say(self, message: str) -> None:
        name = escape(self.name)
        notebook.replace_children(
            self.result, [_html(f"<p><strong>{name}</strong>: {escape(message)}</p>")]
        )

    def __repr__(self) -> str:
        said = [self.report.title, *self.report.summary] if self.report else []
        return "\n".join(
            [f"A form for a file and its columns. To use it, choose {RUN_UP_TO_HERE}.", *said]
        )

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        still = "".join(f"<p>{escape(line)}</p>" for line in repr(self).splitlines())
        data = {"text/html": still, "text/plain": repr(self)}
        return data | notebook.shown_live(self.box), dict(STILL)


def _field(kind: Any, title: str, **settings: Any) -> Any:
    return kind(
        description=title, style={"description_width": "11em"}, layout={"width": "34em"}, **settings
    )


def _box_for(option: Field[Any]) -> Any:
    title, flag = option.metadata["box"], option.metadata["flag"]
    if isinstance(option.default, bool):
        return _field(widgets.Checkbox, title)
    if flag["metavar"] == "COL" or option.name in ("positive", "sheet"):
        return _field(widgets.Dropdown, title, options=[("(none)", None)])
    return _field(
        widgets.Text, title, placeholder=PLACEHOLDERS.get(option.name, ""), continuous_update=False
    )


def _as_path(typed: str) -> Path | None:
    typed = typed.strip().strip("'\"")  # "Copy as path" adds quotes
    return Path(typed) if typed else None


def _as_widget(piece: str | View) -> widgets.Widget:
    if isinstance(piece, str):
        return _html(piece)
    return piece.widget() if piece.controls else widgets.HTML(picture(piece))


def _html(content: str) -> widgets.HTML:
    return widgets.HTML(
        f'<div class="jp-RenderedHTMLCommon" style="line-height:1.5">{content}</div>'
    )
