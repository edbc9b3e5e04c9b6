"""The lessons as a browser's Python can run them, and the files that they read."""

import ast
import os
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from IPython.core.inputtransformer2 import TransformerManager
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from beyond_accuracy import lesson
from beyond_accuracy.commands import rendering
from beyond_accuracy.commands.shelf import Book

KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
HELP = "Your work.md"
NOTICE = (
    "*Python runs in this tab, and takes some seconds to start. Your work is saved as you go, in "
    "this browser only. [How to download it, or get a fresh lesson](Your%20work.md).*"
)


def for_the_browser(book: Book) -> NotebookNode:
    """From a lesson that has been run."""
    unstamped = NotebookNode(book.notebook, metadata=NotebookNode())  # so that edits count as newer
    copy = lesson.learners_copy(unstamped)
    pairs = zip(copy.cells, book.notebook.cells, strict=True)
    copy.cells = [
        _saved(run) if lesson.has(cell, "desktop") else cell
        for cell, run in pairs
        if not lesson.is_private(cell)
    ]
    copy.cells.insert(1, new_markdown_cell(NOTICE, id="where-work-is-kept"))
    copy.metadata.update(kernelspec=KERNEL)
    copy.nbformat_minor = 5  # the first in which cells have ids
    for i, cell in enumerate(copy.cells):
        cell.setdefault("id", f"cell-{i}")
    return copy


def _saved(cell: NotebookNode) -> NotebookNode:
    """Prose in place of a cell that cannot run. What gives an answer away is folded."""
    if cell.cell_type != "code":
        source = f"{cell.source}\n\n*That needs the course installed on your own computer.*"
    else:
        needs = cell.metadata.get("needs", "something that Python in a browser does not have")
        outputs = (rendering.output(o, cell.metadata.get("alt", "")) for o in cell.outputs)
        shown = "".join(outputs).replace("\n", "&#10;")  # an empty line would end the HTML
        why = f"*This cell cannot run here, since it needs {needs}. This is its saved output.*"
        source = f"~~~python\n{cell.source}\n~~~\n\n{why}\n\n{shown}"
        if lesson.has(cell, "reveal"):
            source = f"<details><summary>The result</summary>\n\n{source}\n\n</details>"
    return new_markdown_cell(source, metadata={"tags": cell.metadata.tags})


def files_for(book: Book) -> set[Path]:
    """Those in its folder that it names, in quotes, in an import or as a picture. No others."""
    folder, names = book.path.parent, set()
    for cell in for_the_browser(book).cells:
        if cell.cell_type == "code":
            names |= {node.value for node in _nodes(cell) if isinstance(node, ast.Constant)}
            names |= {f"{module}.py" for module in imports(cell)}
        else:
            pictures = re.findall(r"""(?:!\[.*?\]\(|<img[^>]*src=["'])([^)"']+)""", cell.source)
            names |= set(map(unquote, pictures))
    inside = [name for name in names if isinstance(name, str) and _is_plain(name)]
    return {Path(name) for name in inside if os.path.isfile(folder / name)}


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
