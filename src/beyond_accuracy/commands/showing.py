"""How a kernel shows views and exercises, when it runs a lesson for the site or the projector."""

from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython

from beyond_accuracy.drawing import notebook
from beyond_accuracy.drawing.player import page, parts
from beyond_accuracy.drawing.view import View
from beyond_accuracy.exercises import Feedback


def for_the_site() -> None:
    _show(View, lambda view: {"text/html": page.figure(view)})
    _show(Feedback, lambda feedback: {"text/html": feedback.folded_help()})


def for_the_projector() -> None:
    """Nothing is saved, so there are no stills, and every picture grows with the screen."""
    _show(
        View,
        lambda v: (
            notebook.shown_live(v.widget()) if v.controls else {"text/html": parts.picture(v)}
        ),
    )


def _show(kind: type, bundle: Callable[[Any], dict[str, Any]]) -> None:
    shell: Any = get_ipython()
    shell.display_formatter.mimebundle_formatter.for_type(kind, bundle)
