"""A learner's way through the course, on a small laptop."""

import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect
from servers import serving

from beyond_accuracy import lesson
from beyond_accuracy.commands.copies import copy_lessons
from beyond_accuracy.display import RUN_UP_TO_HERE, WIDGET
from beyond_accuracy.resources import lessons
from browser.lab import LAPTOP, RUNNING_AS_ROOT, VIEW, Lab


@pytest.fixture(scope="module")
def unspoilt(browser, tmp_path_factory):
    with serving(tmp_path_factory.mktemp("learner"), "start", "--expose-app-in-browser") as url:
        yield url


@pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)
def test_no_answer_is_seen_before_its_question_is_asked(browser, unspoilt, path):
    notebook = lesson.read(path)
    waiting = list(lesson.predictions(notebook))
    lab = Lab(browser.new_page(viewport=LAPTOP), unspoilt)
    lab.open(path.name)
    lab.cell(0).click(position={"x": 300, "y": 20})
    for i, cell in enumerate(notebook.cells):
        p = waiting[0]
        spoilers = [text.replace("*", "") for text in p.question.metadata["spoilers"]]
        if cell is p.question:
            lab.cell(i).evaluate("cell => cell.scrollIntoView()")  # to see most of what follows
            expect(lab.cell(i)).to_be_in_viewport()
            assert "Predict." in lab.text_on_screen()
        if i <= notebook.cells.index(p.reveal[0]):
            assert not [text for text in spoilers if text in lab.text_on_screen()], cell.id
        if cell is p.reveal[-1]:
            lab.cell(i).locator("summary").click()
            expect(lab.cell(i).locator("details p").first).to_be_visible()
            if not (waiting := waiting[1:]):
                break
        lab.step()
    expect(lab.page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)
    lab.close()


def test_stopping_halfway_and_picking_up_after_a_restart(browser, tmp_path):
    path = lessons()[5]
    cells = lesson.read(path).cells
    halfway = next(i for i, cell in enumerate(cells) if cell.source == "explore.threshold(ten)")
    with serving(tmp_path, "start", "--expose-app-in-browser") as url:
        lab = Lab(browser.new_page(viewport=LAPTOP), url)
        lab.open(path.name)
        lab.cell(0).click(position={"x": 300, "y": 20})
        while lab.active <= halfway:
            lab.step()
        lab.do("docmanager:save")
        lab.open(lessons()[1].name)  # a look at another lesson, with this one's tab closed
        lab.close()

    command = [sys.executable, "-m", "beyond_accuracy", "progress"]
    run = [cell.cell_type for cell in cells[: halfway + 1]].count("code")
    assert re.search(rf"F1 +{run} of", subprocess.check_output(command, cwd=tmp_path, text=True))

    with serving(tmp_path, "start", "--expose-app-in-browser") as url:
        lab = Lab(browser.new_page(viewport=LAPTOP), url)
        lab.page.goto(url)
        lab.wait_for(path.name)
        still = lab.cell(halfway).get_by_role("img", name="Cases laid out by score")
        expect(still).to_be_in_viewport()
        assert lab.active == halfway

        still.click()  # and then do as it says
        lab.page.get_by_role("menuitem", name="Kernel").click()
        lab.page.get_by_role("menuitem", name=RUN_UP_TO_HERE.partition("> ")[2]).click()
        lab.page.get_by_role("button", name="Confirm Kernel Restart").click()
        expect(lab.cell(halfway).locator(VIEW).get_by_role("slider")).to_be_visible(timeout=60_000)
        assert not lab.page.evaluate(
            """at => jupyterapp.shell.currentWidget.content.widgets.slice(at + 1)
                .some(cell => cell.model.executionCount)""",
            halfway,
        )
        lab.close()


def test_plain_jupyterlab_saves_stills_too(browser, tmp_path):
    copy = copy_lessons(tmp_path)[0]
    with serving(tmp_path, "--expose-app-in-browser", *RUNNING_AS_ROOT, module="jupyterlab") as url:
        lab = Lab(browser.new_page(viewport=LAPTOP), url)
        lab.open(copy.name)
        lab.run_all()
        lab.views(1)
        lab.do("docmanager:save")
        lab.close()
    saved = copy.read_text("utf-8")
    assert "image/svg+xml" in saved and WIDGET not in saved
