"""`beyond-accuracy site`: the course as static pages, with its sliders still live."""

import sys
from pathlib import Path

from beyond_accuracy.commands.running import run
from beyond_accuracy.commands.site.pages import body, prose
from beyond_accuracy.commands.writing import write_whole
from beyond_accuracy.drawing.player.page import page_with_player
from beyond_accuracy.lesson import read, title_of
from beyond_accuracy.resources import lessons

OURS = "<!-- Written by `beyond-accuracy site`, which may replace it. -->"
NAVIGATION = (
    '<nav><a href="index.html">Beyond Accuracy</a>. The pictures on this page can be dragged. '
    "To run the code and check your answers, use the notebooks.</nav>"
)
WELCOME = """# Beyond Accuracy

A course on how to judge a classifier, for people who know some Python and no machine learning.
Every idea comes as a few lines of NumPy, and then as a picture that you can drag.
"""
CREDITS = """## Credits

Part I follows `tutorials/6_classification.md` in RustingStudio's RustingBrain (MIT). The real data
sets are from the UCI Machine Learning Repository (CC BY 4.0), with some rows and features left out:
digits by Alpaydin and Kaynak; tumours by Wolberg, Street and Mangasarian; spam by Hopkins, Reeber,
Forman and Suermondt; and thyroid records from Quinlan and the Garavan Institute.
"""


def build(folder: Path) -> None:
    """Nothing is written until every lesson has run, so a failure leaves the last site whole."""
    targets = {lesson: folder / f"{lesson.stem}.html" for lesson in lessons()}
    index = folder / "index.html"
    for target in index, *targets.values():
        if target.exists() and OURS.encode() not in target.read_bytes():
            raise ValueError(f"{str(target)!r} is not ours to replace. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)

    pages = {}
    for i, (lesson, target) in enumerate(targets.items(), 1):
        print(f"[{i}/{len(targets)}] Running {lesson.name}", file=sys.stderr, flush=True)
        notebook = read(lesson)
        run(
            notebook,
            lesson.name,
            "from beyond_accuracy.commands import showing; showing.for_the_site()",
        )
        pages[target] = _page(title_of(lesson), f"{NAVIGATION}<main>{body(notebook)}</main>")
    pages[index] = _page("Beyond Accuracy", f"<main>{prose(_contents())}</main>")

    for target, html in pages.items():
        write_whole(target, html)
    print(f"The site is ready: {index.resolve()}")


def _contents() -> str:
    """The front page: a link to the first lesson, and that lesson's map of the rest."""
    first = lessons()[0]
    cells = read(first).cells
    maps = [cell.source for cell in cells if cell.source.startswith("## The map")]
    return "\n\n".join([WELCOME, f"**[{title_of(first)}]({first.name})**", *maps, CREDITS])


def _page(title: str, content: str) -> str:
    style = Path(__file__).with_name("site.css").read_text("utf-8")
    return page_with_player(title, OURS + content, style)
