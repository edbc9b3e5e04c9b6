"""`beyond-accuracy site`: the course as static pages, and as notebooks that run in a browser."""

import shlex
from pathlib import Path
from tempfile import TemporaryDirectory

from beyond_accuracy.commands import belongings
from beyond_accuracy.commands.edition import build as edition
from beyond_accuracy.commands.edition import python
from beyond_accuracy.commands.rendering import Links
from beyond_accuracy.commands.running import run
from beyond_accuracy.commands.shelf import Book, notebooks_at
from beyond_accuracy.commands.site.frame import Frame
from beyond_accuracy.commands.site.pages import Page
from beyond_accuracy.commands.site.publishing import replacing

EDITION = "run"  # the browser edition's folder. Browsers keep learners' work under its address


def build(folder: Path, lessons: Path | None, notebooks: bool) -> None:
    books = [Book.at(path).for_the_public() for path in notebooks_at(lessons)]
    pages = {book.path.name: book.page for book in books}
    in_browser = {b.page: f"{EDITION}/{edition.address_of(b)}" for b in books if notebooks}
    expected = ["index.html", *pages.values(), *[f"{EDITION}/index.html"] * notebooks]
    had_edition = (folder / EDITION / "lab").exists()

    with replacing(folder, expected) as draft, TemporaryDirectory() as workshop:
        if notebooks:
            python.fetch(Path(workshop))  # first, so that a missing network is soon known
        run(books, "from beyond_accuracy.commands import showing; showing.for_the_site()")
        bodies = {
            book.page: Page(book, Links(book.path.parent, pages), in_browser.get(book.page)).body()
            for book in books
        }
        for name, html in Frame(books, bodies, in_browser).pages().items():
            (draft / name).write_text(html, encoding="utf-8")
        if notebooks:
            edition.build(books, Path(workshop), draft / EDITION)
        for book in books:
            _publish_what_it_links_to(book, draft)

    print(f"The site is ready: {(folder / 'index.html').resolve()}")
    if notebooks:
        print("Its notebooks need a web server. To try them, run this and open the address:")
        print(f"  python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(folder))}")
    elif had_edition and not (folder / EDITION / "lab").exists():
        print("It no longer has a browser edition. To bring that back, add --notebooks.")


def _publish_what_it_links_to(book: Book, folder: Path) -> None:
    linked = belongings.linked(book)
    found = belongings.present(book, linked)
    belongings.publish(book, found, folder)
    for name in sorted(linked - found):
        print(f"{book.path.name} links to {name}, which is not a file in its folder.")
