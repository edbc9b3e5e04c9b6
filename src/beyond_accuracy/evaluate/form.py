"""Lesson 14's form: a path or an upload, drop-downs for the columns, and the report below."""

from collections.abc import Callable
from dataclasses import Field, fields
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from beyond_accuracy.display import RUN_UP_TO_HERE, STILL
from beyond_accuracy.drawing import notebook
from beyond_accuracy.drawing.player.parts import picture
from beyond_accuracy.drawing.view import View
from beyond_accuracy.evaluate import columns_of, report_on
from beyond_accuracy.evaluate.options import Options, flag, score_columns, with_flags
from beyond_accuracy.evaluate.report import Report
from beyond_accuracy.evaluate.upload import Upload
from beyond_accuracy.metrics.labels import classes_in
from beyond_accuracy.predictions.errors import NeedsOption
from beyond_accuracy.predictions.formats import Source
from beyond_accuracy.predictions.header import guess_header
from beyond_accuracy.resources import shipped

EXAMPLE = shipped("data") / "example_predictions.csv"
NONE: list[tuple[str, Any]] = [("(none)", None)]
MOST_SCORE_BOXES = 50
LAID_OUT = ["truth", "score", "predicted", "positive", "threshold"]  # other options are folded
NEXT_STEP = "Choose the columns, and press the button."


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
        self.upload = Upload(self._step(self._expect_upload), self._step(self._open_upload))
        self.truth = _field(widgets.Dropdown, "truth column")
        self.predicted = _field(widgets.Dropdown, "predicted column")
        self.positive = _field(widgets.Dropdown, "positive class")
        self.scores = widgets.VBox()
        self.threshold = _field(widgets.FloatText, "threshold", value=0.5, step=0.01)
        self.more = {o.name: _box_for(o) for o in fields(Options) if o.name not in LAID_OUT}
        options = widgets.Accordion(
            [widgets.VBox(list(self.more.values()))],
            titles=["Options, if a message asks for one"],
            layout={"width": "38em"},
        )
        self.button = widgets.Button(description="Make the report", button_style="primary")
        self.result = widgets.VBox()
        choices = [self.truth, self.predicted, self.positive, self.scores, self.threshold, options]
        self.box = widgets.VBox([self.path, self.upload.box, *choices, self.button, self.result])
        self.box.add_class("beyond-accuracy-form")
        self.name, self.columns = "", NONE
        self.source: Source | None = None
        self.report: Report | None = None

        self.path.observe(self._step(self._open_path), "value")
        for name, box in self.more.items():
            redo = self._offer_columns if name in ("sheet", "encoding") else self._offer_classes
            box.observe(self._step(redo), "value")
        self.truth.observe(self._step(self._offer_classes), "value")
        self.positive.observe(self._step(self._offer_scores), "value")
        for field in self.predicted, self.threshold:
            field.observe(self._step(lambda: None), "value")
        self.button.on_click(self._step(self._make_report))

        self._open_path()
        self.truth.value, self.positive.value = "label", "spam"
        self.scores.children[0].value = "p_spam"
        self.button.click()

    def _step(self, action: Callable[[], None]) -> Callable[[Any], None]:
        def run(_: Any) -> None:
            self.report = None
            self._say(NEXT_STEP)
            try:
                action()
            except NeedsOption as error:
                self._say(f"✗ {with_flags(error)}")
            except ValueError as error:
                self._say(f"✗ {error}")

        return run

    def _open_path(self) -> None:
        typed = self.path.value.strip().strip("'\"")  # "Copy as path" adds quotes
        if typed:
            self.upload.reset()  # or choosing the last upload again would count as no change
        self._open(Source(Path(typed) if typed else EXAMPLE))

    def _expect_upload(self) -> None:
        self.path.value = ""
        self.name, self.source = self.upload.name, None
        self._offer_columns()
        self.upload.check_size()
        self._say("Uploading. If this message stays, type the file's path instead.")

    def _open_upload(self) -> None:
        self._open(self.upload.source())

    def _open(self, source: Source) -> None:
        self.name, self.source = source.path.name, source
        self._say(NEXT_STEP)
        self._offer_columns()

    def _options(self, **choices: Any) -> Options:
        kinds = {
            option.name: option.metadata.get("type", lambda v: v) for option in fields(Options)
        }
        more = {name: kinds[name](box.value) for name, box in self.more.items() if box.value}
        return Options(truth=self.truth.value, **more, **choices)

    def _offer_columns(self) -> None:
        self.columns = NONE
        try:
            if self.source is not None:
                options = self._options()
                names = guess_header(self.source.sheets(options.encoding, options.sheet)).names
                self.columns = NONE + [(name, name) for name in names if name]
        finally:
            _offer(self.truth, self.columns)
            _offer(self.predicted, self.columns)
            self._offer_classes()

    def _offer_classes(self) -> None:
        classes = []
        try:
            if self.source is not None and self.truth.value is not None:
                classes = classes_in(columns_of(self.source, self._options()).truth, "truth")[0]
        finally:
            _offer(self.positive, NONE + [(str(label), str(label)) for label in classes])
            self._offer_scores()

    def _offer_scores(self) -> None:
        """One box for the positive class's score or, among many classes, one for each."""
        classes = [label for _, label in self.positive.options[1:]]
        each = self.positive.value is None and 2 < len(classes) <= MOST_SCORE_BOXES
        self.scored = classes if each else [""]
        titles = [f"score for {label}" for label in classes] if each else ["score column"]
        boxes = [_field(widgets.Dropdown, title, options=self.columns) for title in titles]
        if (
            len(boxes) == len(self.scores.children) == 1
            and self.scores.children[0].options == boxes[0].options
        ):
            return  # keep the column that is already chosen
        for box in boxes:
            box.observe(self._step(lambda: None), "value")
        notebook.replace_children(self.scores, boxes)

    def _make_report(self) -> None:
        if self.source is None or self.truth.value is None:
            raise ValueError("Choose the truth column.")
        self._say("Working...")
        boxes = zip(self.scored, self.scores.children, strict=True)
        options = self._options(
            score=score_columns({label: box.value for label, box in boxes if box.value}),
            predicted=self.predicted.value,
            positive=self.positive.value,
            threshold=self.threshold.value,
        )
        self.report = report_on(self.source, options)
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
    if isinstance(option.default, bool):
        return _field(widgets.Checkbox, flag(option.name))
    return _field(widgets.Text, flag(option.name), continuous_update=False)


def _as_widget(piece: str | View) -> widgets.Widget:
    if isinstance(piece, str):
        return _html(piece)
    return piece.widget() if piece.controls else widgets.HTML(picture(piece))


def _html(content: str) -> widgets.HTML:
    return widgets.HTML(
        f'<div class="jp-RenderedHTMLCommon" style="line-height:1.5">{content}</div>'
    )


def _offer(box: widgets.Dropdown, options: list[tuple[str, Any]]) -> None:
    box.index = None
    box.options, box.index = options, 0
