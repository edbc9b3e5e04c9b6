"""The files beside a notebook that go with it. Only those that it names are ever published."""

import ast
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode

from beyond_accuracy.commands.rendering import prose
from beyond_accuracy.commands.shelf import Book


def linked(book: Book) -> set[str]:
    """What its prose links to or shows, other than notebooks and addresses on the web."""
    html = "".join(prose(c.source) for c in book.notebook.cells if c.cell_type == "markdown")
    found = re.findall(r"""<\w[^>]*?\b(?:href|src)=["']([^"'#?:]+)["'#?]""", html)
    return {unquote(unescape(name)) for name in found if not name.endswith(".ipynb")}


def in_code(cells: Iterable[NotebookNode]) -> set[str]:
    """Every text in quotes, and a file's name for each import."""
    names = set()
    for cell in cells:
        names |= {f"{module}.py" for module in imports(cell)}
        names |= {str(node.value) for node in _nodes(cell) if isinstance(node, ast.Constant)}
    return names


def present(book: Book, names: Iterable[str]) -> set[str]:
    """Those that are files in its folder."""
    return {name for name in names if _is_plain(name) and os.path.isfile(book.path.parent / name)}


def publish(book: Book, names: Iterable[str], folder: Path) -> None:
    for name in sorted(names):
        if not (folder / name).exists():
            print(f"Publishing {name}, which {book.path.name} names.")
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(book.path.parent / name, folder / name)


def imports(cell: NotebookNode) -> Iterator[str]:
    for node in _nodes(cell):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]


def _is_plain(name: str) -> bool:
    """Neither hidden, nor outside the folder, nor a notebook."""
    path = Path(name)
    is_hidden = any(part.startswith(".") for part in path.parts)
    return not (path.is_absolute() or is_hidden or path.suffix == ".ipynb")


def _nodes(cell: NotebookNode) -> Iterator[ast.AST]:
    try:
        return ast.walk(ast.parse(TransformerManager().transform_cell(cell.source)))
    except SyntaxError:
        return iter([])
