"""Run a lesson inside the test process, so that its variables and views can be examined."""

import ast
import io
from contextlib import redirect_stdout

import nbformat
import numpy as np

from beyond_accuracy.drawing.view import View


def run(lesson):
    """Yield each cell with the lesson's variables, its last value and all that it showed.

    Among the variables, `said(*values)` gives the latest view's sentence at those settings.
    """
    variables = {"np": np}
    with np.printoptions():
        for cell in nbformat.read(lesson, 4).cells:
            if cell.cell_type != "code":
                yield cell, variables, None, ""
                continue
            code = ast.parse(cell.source)
            last = code.body.pop().value if isinstance(code.body[-1], ast.Expr) else None
            with redirect_stdout(io.StringIO()) as printed:
                exec(compile(code, cell.id, "exec"), variables)
                value = last and eval(compile(ast.Expression(last), cell.id, "eval"), variables)
            if isinstance(value, View):
                variables["said"] = lambda *values, view=value: view.draw(*values).sentence
            yield (
                cell,
                variables,
                value,
                printed.getvalue() + ("" if value is None else repr(value)),
            )


def views(lesson):
    return [value for _, _, value, _ in run(lesson) if isinstance(value, View)]
