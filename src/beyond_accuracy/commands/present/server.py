"""One Voilà for every lesson. It reads each notebook afresh when its deck is asked for."""

import webbrowser
from collections.abc import Sequence
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any
from urllib.parse import quote

import nbformat
from jupyter_core.paths import jupyter_data_dir
from tornado.web import authenticated
from traitlets.config import Config
from voila.app import Voila
from voila.tornado.handler import TornadoVoilaHandler

from beyond_accuracy import lesson
from beyond_accuracy.commands.jupyter_path import put_ours_first
from beyond_accuracy.commands.present import decks
from beyond_accuracy.commands.shelf import Book, notebooks_at

# Voilà's own scripts would ask other hosts for fonts. A lecturer's pictures and videos may.
POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; "
    "img-src * data: blob:; media-src * data: blob:; frame-src *"
)
SETTINGS = {
    "Voila": {"ip": "127.0.0.1", "auto_token": True},
    "VoilaConfiguration": {
        "template": "projector",
        "show_tracebacks": True,
        "prelaunch_hook": lambda request, **_: request.deck,
    },
    "VoilaExporter": {"filters": {"as_slides": decks.as_html}},
    # A page shuts its kernel down as it closes. This is for one that was closed while it loaded.
    "MappingKernelManager": {"cull_idle_timeout": 60, "cull_interval": 10},
}


class Pages(TornadoVoilaHandler):  # type: ignore[misc]
    @authenticated
    async def get(self, path: str = "") -> None:
        books, unreadable = _on_the_shelf(self.settings["place"])
        pages = {book.path.name: f"/{book.page}" for book in books}
        demo = path.removeprefix("demo/") if path.startswith("demo/") else None
        chosen = decks.demos_in(books).get(demo) if demo else [b for b in books if b.page == path]
        if not chosen:
            self.set_status(404 if path else 200)
            self.finish(decks.contents(books, unreadable))
            return
        _ = self.xsrf_token  # sets the cookie without which a page may not shut its kernel down
        self.deck = decks.deck(chosen, pages, demo)
        await super().get()


class Projector(Voila):  # type: ignore[misc]
    first_page = ""

    def init_handlers(self) -> list[Any]:
        *others, (everything, _, options) = super().init_handlers()
        return [*others, (everything, Pages, options)]

    @property
    def display_url(self) -> str:
        return super().display_url.replace("?", f"{quote(self.first_page)}?", 1)

    def launch_browser(self) -> None:
        """By way of a private file, since other users could read the token in a command."""
        file = Path(self.root_dir, "open.html")
        file.write_text(f'<meta http-equiv="refresh" content="0;url={escape(self.display_url)}">')
        Thread(target=webbrowser.open, args=[file.as_uri()], daemon=True).start()


def present(name: str | None, port: int, open_browser: bool) -> None:
    place, first = _chosen(name)
    Projector.first_page = Book.at(first).page if first else ""
    put_ours_first()
    Path(jupyter_data_dir()).mkdir(parents=True, exist_ok=True)  # older versions assume it is there
    with TemporaryDirectory() as folder:
        blank = Path(folder, "deck.ipynb")  # Voilà wants a file. Each deck takes its place
        nbformat.write(nbformat.v4.new_notebook(metadata={"kernelspec": decks.KERNEL}), blank)
        Projector.launch_instance(
            [str(blank), f"--port={port}", f"--Voila.open_browser={open_browser}"],
            config=Config(SETTINGS),
            tornado_settings={"headers": {"Content-Security-Policy": POLICY}, "place": place},
        )


def _chosen(name: str | None) -> tuple[Path | None, Path | None]:
    """Where the notebooks are, unless they are the course's, and the one to open at."""
    if name is None:
        return None, None
    place = Path(name).expanduser()
    if name.isdigit() or (name == place.name and not place.exists()):
        try:
            return None, lesson.named(name)
        except ValueError as error:
            raise ValueError(f"There is no notebook or folder {name!r} here. {error}") from None
    found = notebooks_at(place)
    return place.resolve(), None if place.is_dir() else found[0]


def _on_the_shelf(place: Path | None) -> tuple[Sequence[Book], list[str]]:
    """One notebook that cannot be read must not hide the others."""
    books, unreadable = [], []
    try:
        for path in notebooks_at(place):
            try:
                books.append(Book.at(path))
            except (OSError, ValueError) as error:
                unreadable.append(str(error))
    except ValueError as error:
        unreadable.append(str(error))
    return books, unreadable
