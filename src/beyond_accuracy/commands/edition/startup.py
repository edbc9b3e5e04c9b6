"""The browser's kernel runs this file as it starts.

It gives each cell a context of its own, and NumPy keeps its print options there. So carry each
cell's context over to the next, as a desktop's kernel does.
"""


def _carry_context_over() -> None:
    from contextvars import copy_context
    from typing import Any

    from IPython.core.getipython import get_ipython

    shell: Any = get_ipython()
    kept: dict[Any, Any] = {}
    shell.events.register("post_run_cell", lambda _: kept.update(copy_context()))
    shell.events.register("pre_run_cell", lambda _: [name.set(kept[name]) for name in kept])


_carry_context_over()
