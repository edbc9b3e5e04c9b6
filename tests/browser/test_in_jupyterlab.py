import json
import re

import pytest
from lessons.running import views
from playwright.sync_api import expect

from beyond_accuracy.display import WIDGET
from beyond_accuracy.resources import lessons
from browser.lab import FRAME, SENTENCE, VIEW, counts, drag, layout_faults, stops, upload

EXPLORER = (
    "from beyond_accuracy import Scores, explore\n"
    "explore.threshold(Scores([1, 1, 1, 1, 0, 0, 0, 0, 0, 0], "
    "[0.9, 0.8, 0.6, 0.4, 0.7, 0.55, 0.3, 0.2, 0.1, 0.05]), show='counts')"
)


DECIDE = (
    "from beyond_accuracy import datasets, explore\n"
    "explore.decide(*(datasets.fraud(2000, prevalence=0.3, seed=seed) for seed in (1, 2)))"
)


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_every_view_fits_a_laptop_with_every_control_at_both_ends(lab, lesson):
    expected = [view for view in views(lesson) if view.controls]
    lab.open(lesson.name)
    lab.run_all()
    for view, shown in zip(expected, lab.views(len(expected)), strict=True):
        lab.reveal(shown)
        expect(shown.get_by_role("group", name=view.description)).to_be_visible()
        assert not layout_faults(shown) and shown.bounding_box()["height"] <= 560
        values = view.start
        for i, control in enumerate(view.controls):
            widget = shown.locator(".ba-controls > *").nth(i)
            expect(widget).to_contain_text(control.label)
            for end in 0, -1:
                if control.kind == "slider":
                    drag(lab.page, widget, -end, steps=2)
                elif control.kind == "choice":
                    widget.get_by_role("radio").nth(end).check()
                elif end:
                    widget.get_by_role("button").click()
                values[i] = list(control.options.values())[end]
                expect(shown.locator(SENTENCE)).to_have_text(view.draw(*values).sentence)
                assert not layout_faults(shown) and shown.bounding_box()["height"] <= 560
    expect(lab.page.locator('[data-mime-type="application/vnd.jupyter.stderr"]')).to_have_count(0)


def test_dragging_needs_no_kernel_never_flickers_and_leaves_the_other_view_alone(lab, scratch):
    scratch(EXPLORER, EXPLORER, "")
    first, second = lab.views(2)
    lab.page.evaluate(
        """() => { const {kernel} = jupyterapp.shell.currentWidget.sessionContext.session;
                   kernel.requestExecute({code: 'import time; time.sleep(60)'}) }"""
    )
    lab.reveal(first)
    first.evaluate(
        """view => {
            window.seen = [];
            (function look() {
                seen.push(view.querySelectorAll('.ba-frame:not(:empty)').length);
                requestAnimationFrame(look);
            })();
        }"""
    )
    drag(lab.page, first.locator(".widget-slider"), 0.35, steps=30)
    expect(counts(first)).to_have_text(["4", "2", "0", "4"])
    drag(lab.page, first.locator(".widget-slider"), 0.85, steps=30)
    expect(counts(first)).to_have_text(["6", "0", "3", "1"])
    assert set(lab.page.evaluate("seen")) == {2}
    expect(counts(second)).to_have_text(["4", "2", "1", "3"])


def test_the_keyboard_moves_a_slider(lab, scratch):
    scratch(EXPLORER)
    (view,) = lab.views(1)
    view.get_by_role("slider").click()
    for _ in range(6):
        lab.page.keyboard.press("ArrowRight")
    exact = view.get_by_role("combobox", name="threshold")
    expect(exact).to_have_value("0.56")
    expect(counts(view)).to_have_text(["5", "1", "1", "3"])
    exact.select_option("0.85")
    expect(counts(view)).to_have_text(["6", "0", "3", "1"])
    expect(view.get_by_role("slider")).to_have_attribute("aria-valuenow", "85.0")


def test_keys_meant_for_a_control_do_not_reach_jupyter(lab, scratch):
    bench = "from beyond_accuracy import datasets, models\n"
    bench += "explore.digit_matrix(models.digits(), datasets.digits().validation)"
    scratch(EXPLORER, bench, "")
    explorer, digits = lab.views(2)
    lab.reveal(explorer)
    explorer.get_by_role("combobox").focus()
    lab.page.keyboard.type("0.00")
    lab.page.keyboard.press("ArrowDown")
    expect(explorer.locator(SENTENCE)).to_contain_text("At 0.01")
    expect(lab.page.locator(".jp-Dialog")).to_have_count(0)
    lab.reveal(digits)
    digits.get_by_role("radio").first.click()
    lab.page.keyboard.press("ArrowDown")
    expect(digits.locator(FRAME).first).to_contain_text("(% of row)")
    assert lab.active == 1
    digits.get_by_role("img", name="The images").click()  # a panel with nothing to drag
    for key in "x", "ArrowRight":
        lab.page.keyboard.press(key)
    expect(digits.locator(SENTENCE)).to_contain_text("Actual 8, predicted 2")
    lab.page.keyboard.press("Shift+Enter")
    lab.page.wait_for_function("jupyterapp.shell.currentWidget.content.activeCellIndex === 2")
    expect(digits.locator(SENTENCE)).to_contain_text("Actual 8, predicted 2")
    digits.get_by_role("application").click()
    for key in "Escape", "ArrowUp":
        lab.page.keyboard.press(key)
    lab.page.wait_for_function("jupyterapp.shell.currentWidget.content.activeCellIndex === 0")


def test_a_double_click_commits_and_locks_the_picture_too(lab, scratch):
    scratch(DECIDE, "")
    (view,) = lab.views(1)
    view.get_by_role("button", name="Commit").dblclick()
    result = view.locator(FRAME).nth(4)
    expect(result).to_contain_text(re.compile(r"cost\d+%\d+% to \d+%100%"))
    said = view.locator(SENTENCE).inner_text()
    assert "On the test set" in said
    for control in *view.get_by_role("combobox").all(), view.get_by_role("button"):
        expect(control).to_be_disabled()
    lab.page.keyboard.press("Shift+Enter")
    lab.page.wait_for_function("jupyterapp.shell.currentWidget.content.activeCellIndex === 1")
    lab.reveal(view)
    lanes = stops(view, 0)
    lab.page.mouse.click(lanes["x"][90], lanes["y"][0])
    lab.page.keyboard.press("ArrowRight")
    drag(lab.page, view.locator(".widget-slider").first, 0.9)
    assert view.locator(SENTENCE).inner_text() == said


def test_frames_arrive_in_a_browser_too_busy_for_anywidgets_time_limit(lab, scratch):
    lab.page.add_init_script(
        "{ const real = AbortSignal.timeout; AbortSignal.timeout = () => real(0) }"
    )
    scratch(DECIDE)
    (view,) = lab.views(1)
    view.get_by_role("combobox", name="prevalence").select_option("5%")
    expect(view.locator(FRAME).first).to_contain_text("actually positive: 500")


def test_a_view_whose_kernel_is_gone_shows_no_old_numbers(lab, scratch):
    scratch(
        "from beyond_accuracy import datasets, explore\n"
        "explore.workbench(datasets.flowers().train, datasets.fresh_flowers())"
    )
    (view,) = lab.views(1)
    before = view.locator(SENTENCE).inner_text()
    lab.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    view.get_by_role("radio", name="sepals").check()
    expect(view.locator(SENTENCE)).to_contain_text("Python has not answered")
    expect(view.locator(f"{FRAME} text")).to_have_count(0)
    view.get_by_role("radio", name="all four").check()
    expect(view.locator(SENTENCE)).to_have_text(before)


def test_text_follows_the_dark_theme(lab, scratch):
    scratch(EXPLORER)
    (view,) = lab.views(1)
    lab.do("apputils:change-theme", theme="JupyterLab Dark")
    for text in view.locator("svg text").first, counts(view).first:
        expect(text).to_have_css("fill", "rgb(255, 255, 255)")
    lab.do("apputils:change-theme", theme="JupyterLab Light")


def test_running_again_leaks_no_widgets(lab, scratch):
    scratch(EXPLORER, "from ipywidgets.widgets.widget import _instances\nprint(len(_instances))")
    tally = lab.page.locator(".jp-OutputArea-output pre")
    first = tally.inner_text()
    lab.run_all()
    expect(lab.page.locator(".jp-InputPrompt").nth(1)).to_have_text("[4]:")
    expect(tally).to_have_text(first)


def test_a_saved_notebook_reopens_with_a_still_of_the_last_setting(lab, scratch):
    path = scratch(EXPLORER)
    (view,) = lab.views(1)
    drag(lab.page, view.locator(".widget-slider"), 0.85)
    lab.page.wait_for_function(
        "JSON.stringify(jupyterapp.shell.currentWidget.model.toJSON()).includes('At 0.85')"
    )
    lab.do("docmanager:save")
    (saved,) = json.loads(path.read_text(encoding="utf-8"))["cells"][0]["outputs"]
    assert "At 0.85" in str(saved["data"]["text/plain"]) and WIDGET not in saved["data"]
    lab.page.evaluate("() => window.jupyterapp.serviceManager.sessions.shutdownAll()")
    path.write_text(path.read_text("utf-8").replace("0.05]", "0.050]"))
    lab.open(path.name)  # changed, and so no longer trusted, as when it is handed in
    still = lab.page.get_by_role("img", name="Cases laid out by score")
    expect(still).to_be_visible()
    assert still.evaluate("image => image.naturalWidth")
    expect(
        lab.page.get_by_role("paragraph").filter(has_text="At 0.85 we flag 1 of")
    ).to_be_visible()
    expect(lab.page.locator(VIEW)).to_have_count(0)
    expect(lab.page.get_by_text("Error displaying widget")).to_have_count(0)
    expect(lab.page.get_by_text("Jupyter news")).to_have_count(0)


def test_an_upload_past_the_limit_is_refused_and_the_next_one_works(lab, scratch, tmp_path):
    large, small = tmp_path / "large.csv", tmp_path / "small.csv"
    large.write_bytes(b"y,p\n" + b"1,0.9\n" * 18_000_000)
    small.write_text("y,p\n1,0.9\n0,0.2\n")
    scratch("from beyond_accuracy.evaluate import file_form\nfile_form()")
    form = lab.page.locator(".beyond-accuracy-form")
    expect(form).to_contain_text("Report on example_predictions.csv", timeout=60_000)
    upload(form, large)
    expect(form).to_contain_text("large.csv: ✗ An upload can be up to 100 MB")
    expect(form).not_to_contain_text("Report on")
    upload(form, small)
    expect(form).to_contain_text("small.csv: Choose the columns")


def test_an_upload_over_the_usual_websocket_limit_gets_its_own_report(lab, scratch, tmp_path):
    file = tmp_path / "mine.csv"
    file.write_text("y,p,padding\n" + f"1,0.9,{'x' * 6000}\n0,0.7,{'x' * 6000}\n" * 1000)
    assert file.stat().st_size > 10 * 2**20
    scratch("from beyond_accuracy.evaluate import file_form\nfile_form()")
    form = lab.page.locator(".beyond-accuracy-form")
    expect(form).to_contain_text("Report on example_predictions.csv")
    upload(form, file)
    expect(form).to_contain_text("mine.csv: Choose the columns")
    form.get_by_label("truth column").select_option("y")
    expect(form.get_by_label("positive class").locator("option")).to_have_count(3)
    form.get_by_label("score column").select_option("p")
    form.get_by_role("button", name="Make the report").click()
    expect(form).to_contain_text("Report on mine.csv")
    explorer = form.locator(VIEW).last
    expect(counts(explorer)).to_have_text(["0", "1,000", "0", "1,000"])
    drag(lab.page, explorer.locator(".widget-slider"), 0.8)
    expect(counts(explorer)).to_have_text(["1,000", "0", "0", "1,000"])


def test_enter_reads_a_corrected_file_again(lab, scratch, tmp_path):
    scratch("from beyond_accuracy.evaluate import file_form\nfile_form()")
    form, file = lab.page.locator(".beyond-accuracy-form"), tmp_path / "late.csv"
    form.get_by_label("file path").fill(str(file))
    form.get_by_label("file path").press("Enter")
    expect(form).to_contain_text("Cannot read")
    file.write_text("y,p\n1,0.9\n0,0.2\n")
    form.get_by_label("file path").press("Enter")
    expect(form.get_by_label("truth column").locator("option")).to_have_text(["(none)", "y", "p"])
