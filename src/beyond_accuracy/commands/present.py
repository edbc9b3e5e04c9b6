"""`beyond-accuracy present`: a lesson's headings, questions and live views, through Voilà."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbformat import NotebookNode

from beyond_accuracy import lesson
from beyond_accuracy.commands.jupyter_path import put_ours_first

HEADINGS_AND_FORMULAS = re.compile(r"^#+ .*|^\$\$.*\$\$$", re.M)
ONLY_THIS_HOST = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:"


def present(name: str | None, port: int, open_browser: bool) -> None:
    if name is None:
        print(
            f"Choose a lesson by its number, as in: beyond-accuracy present 05\n{lesson.contents()}"
        )
        return
    chosen = lesson.named(name)

    put_ours_first()
    from jupyter_core.paths import jupyter_data_dir
    from voila.app import Voila

    Path(jupyter_data_dir()).mkdir(parents=True, exist_ok=True)  # older versions assume it is there

    with TemporaryDirectory() as folder:
        path = Path(folder, chosen.name)
        nbformat.write(for_the_room(lesson.read(chosen)), path)
        arguments = [str(path), "--template=projector", "--token", "--Voila.ip=127.0.0.1"]
        arguments += [f"--port={port}", f"--Voila.open_browser={open_browser}"]
        headers = {"Content-Security-Policy": ONLY_THIS_HOST}
        Voila.launch_instance(arguments, tornado_settings={"headers": headers})


def for_the_room(notebook: NotebookNode) -> NotebookNode:
    """Every cell but the exercises still runs. Its `room` says how the template shows it."""
    notebook.cells = [cell for cell in notebook.cells if not lesson.has(cell, "exercise", "recap")]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            if not lesson.has(cell, "setup", "predict", "reveal", "try"):
                cell.source = "\n\n".join(HEADINGS_AND_FORMULAS.findall(cell.source))
            room = "shown" if cell.source else "hidden"  # revealing prose has a fold of its own
        else:
            room, cell.outputs = _room_for_output(cell), []
        cell.metadata = {"room": room}
    first = "from beyond_accuracy.commands import showing; showing.for_the_projector()"
    notebook.cells.insert(0, nbformat.v4.new_code_cell(first, metadata={"room": "hidden"}))
    return notebook


def _room_for_output(cell: NotebookNode) -> str:
    if cell.outputs and lesson.has(cell, "reveal"):
        return "folded"
    is_picture = any(output.get("metadata") for output in cell.outputs)  # text and tables have none
    return "shown" if is_picture or (cell.outputs and lesson.has(cell, "setup")) else "hidden"
