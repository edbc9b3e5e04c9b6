from types import SimpleNamespace

import pytest
from ipywidgets.widgets.widget import _instances as open_widgets
from watching import Watched

from beyond_accuracy import Scores, explore
from beyond_accuracy.display import WIDGET
from beyond_accuracy.drawing import notebook
from beyond_accuracy.drawing.player import parts

SCORES = Scores([1, 1, 0, 0], [0.9, 0.4, 0.6, 0.1])


@pytest.fixture
def run_cell(monkeypatch):
    def run(cell, run, *views, deleted=()):
        request = {"header": {"msg_id": run}, "metadata": {"cellId": cell, "deletedCells": deleted}}
        monkeypatch.setattr(notebook, "get_ipython", lambda: SimpleNamespace(parent_header=request))
        return [view._repr_mimebundle_()[0][WIDGET]["model_id"] for view in views]

    return run


def test_running_a_cell_again_closes_all_its_widgets_and_no_others(run_cell):
    views = explore.threshold(SCORES, show="counts"), explore.logits()
    (other,) = run_cell("b", "1", views[1])
    first = run_cell("a", "2", *views)
    assert set(first) <= set(open_widgets)
    before = len(open_widgets)
    run_cell("a", "3", *views)
    assert len(open_widgets) == before
    assert other in open_widgets and not set(first) & set(open_widgets)
    run_cell("a", "4", views[1], deleted=["b"])
    assert other not in open_widgets


def test_two_showings_of_a_view_move_apart():
    view = explore.logits()
    one, two = Watched(view), Watched(view)
    before = two.html
    assert one.set("rosetta logit", "3.0").html != before and two.html == before


def test_ink_follows_the_theme():
    view = explore.threshold(SCORES)
    page = parts.picture(view)
    assert "currentColor" in page and "#1c1c1e" not in page and "<style" not in page
