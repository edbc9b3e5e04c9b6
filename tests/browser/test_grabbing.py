"""The picture itself under a mouse, a finger and the keys: in a notebook, the site and a report."""

import pytest
from playwright.sync_api import expect

from beyond_accuracy.evaluate import report
from browser.lab import LAPTOP, SENTENCE, VIEW, counts, stops

TRUTH, SCORE = [1] * 4 + [0] * 6, [0.9, 0.8, 0.6, 0.4, 0.7, 0.55, 0.3, 0.2, 0.1, 0.05]
IMPORT = "from beyond_accuracy import Scores, datasets, explore, models\n"
PETALS = "datasets.flowers().train.only('petal_length', 'petal_width')"
VIEWS = {  # the code, and the page of the site on which it is first
    "explorer": (f"explore.threshold(Scores({TRUTH}, {SCORE}))", "05"),
    "regions": (f"explore.regions(models.Model({PETALS}).train())", "02"),
    "digits": ("explore.digit_matrix(models.digits(), datasets.digits().validation)", "04"),
}
EVERYWHERE = pytest.mark.parametrize("where", ["notebook", "site", "report"])
IN_LESSONS = pytest.mark.parametrize("where", ["notebook", "site"])


@pytest.fixture
def show(browser, request, tmp_path, where):
    def in_notebook(name):
        request.getfixturevalue("scratch")(IMPORT + VIEWS[name][0])
        return request.getfixturevalue("lab").views(1)[0]

    def on_a_page(name):
        page = browser.new_page(viewport=LAPTOP, has_touch=True)
        request.addfinalizer(page.close)
        if where == "report":
            file = tmp_path / "report.html"
            file.write_text(report(TRUTH, SCORE).html(), "utf-8")
        else:
            (file,) = request.getfixturevalue("site").glob(VIEWS[name][1] + "_*")
        page.goto(file.as_uri())
        page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
        view = page.locator(VIEW).nth(int(name == "digits"))
        expect(view.get_by_role("application").first).to_be_attached()
        view.evaluate("view => view.scrollIntoView({block: 'center'})")
        return view

    return in_notebook if where == "notebook" else on_a_page


def slider_is_at(view, index, which=0):
    slider = view.get_by_role("slider").nth(which)
    assert float(slider.evaluate("slider => slider.value ?? slider.ariaValueNow")) == index
    assert view.get_by_role("combobox").nth(which).evaluate("list => list.selectedIndex") == index


def by_mouse(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=6)
    page.mouse.up()


def by_finger(page, start, end):
    touch = page.context.new_cdp_session(page)
    for i in range(7):
        x, y = (a + (b - a) * i / 6 for a, b in zip(start, end, strict=True))
        kind = "touchMove" if i else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def on_axes(view, panel, right, up):
    """The pixel that lies these shares of the way along a panel's axes."""
    return (
        view.locator(".ba-panel")
        .nth(panel)
        .evaluate(
            """(panel, shares) => {
                const {x, y, width} = panel.getBoundingClientRect();
                return JSON.parse(panel.dataset.area).map(
                    ([from, to], i) => [x, y][i] + (from + (to - from) * shares[i]) * width / 400);
            }""",
            [right, up],
        )
    )


@EVERYWHERE
def test_dragging_the_line_and_the_ring(show):
    view = show("explorer")
    for move in by_mouse, by_finger:
        move(view.page, on_axes(view, 0, 0.1, 0.8), on_axes(view, 0, 0.85, 0.8))
        expect(counts(view)).to_have_text(["6", "0", "3", "1"])
        slider_is_at(view, 85)
        move(view.page, on_axes(view, 2, 0.25, 1), on_axes(view, 2, 1, 0.68))
        expect(counts(view)).to_have_text(["4", "2", "0", "4"])  # recall 1, precision 2/3
        slider_is_at(view, 40)


@pytest.mark.parametrize("where", ["report"])
def test_a_finger_that_scrolls_past_sets_nothing(show):
    view = show("explorer")
    (x, y), before = on_axes(view, 0, 0.1, 0.8), view.page.evaluate("scrollY")
    by_finger(view.page, (x, y), (x, y + 150))
    view.page.wait_for_function(f"scrollY < {before}")
    slider_is_at(view, 50)


@IN_LESSONS
def test_dragging_the_star(show):
    view = show("regions")
    by_mouse(view.page, on_axes(view, 0, 0.5, 0.5), on_axes(view, 0, 1.5 / 8, 0.3 / 3))
    expect(view.locator(SENTENCE)).to_contain_text("1.5 cm long and 0.3 cm wide")
    expect(view.locator(SENTENCE)).to_contain_text("the answer is rosetta")
    by_finger(view.page, on_axes(view, 0, 1.5 / 8, 0.3 / 3), on_axes(view, 0, 2 / 8, 2.8 / 3))
    expect(view.locator(SENTENCE)).to_contain_text("2.0 cm long and 2.8 cm wide")
    for key in "ArrowRight", "ArrowDown":
        view.get_by_role("application").press(key)
    expect(view.locator(SENTENCE)).to_contain_text("2.1 cm long and 2.7 cm wide")
    slider_is_at(view, 16)
    slider_is_at(view, 26, which=1)


@IN_LESSONS
def test_clicking_a_cell_of_the_digit_matrix(show):
    view = show("digits")
    at = stops(view, 0)
    view.page.mouse.click(at["x"][5] + 9, at["y"][9] - 9)
    expect(view.locator(SENTENCE)).to_contain_text("Actual 9, predicted 5: 3 of the 451")
    expect(view.locator("image")).to_have_count(3)
    slider_is_at(view, 9)
    slider_is_at(view, 5, which=1)


@EVERYWHERE
def test_pointing_and_the_keys_read_the_same_things(show):
    view = show("explorer")
    page, tip, shown = view.page, view.get_by_role("status"), "[data-aside]:not([display=none])"
    page.mouse.move(*on_axes(view, 3, 0.5, 5 / 8))
    expect(tip).to_have_text("precision = TP / (TP + FP) = 3 / (3 + 2) = 60.0%")
    expect(view.locator(shown)).to_have_attribute("data-aside", "precision")
    view.get_by_role("combobox").select_option(label="0.80")
    expect(tip).to_contain_text("= 2 / (2 + 0) = 100.0%")
    page.mouse.move(*on_axes(view, 0, 0.4, 0.2))
    expect(tip).to_have_text("score 0.4, actually positive FN: missed")
    expect(view.locator(shown)).to_have_count(0)
    page.mouse.move(0, 0)
    expect(tip).to_be_empty()
    page.touchscreen.tap(*on_axes(view, 3, 0.5, 3 / 8))
    expect(tip).to_have_text("recall = TP / (TP + FN) = 2 / (2 + 2) = 50.0%")

    lanes, curve, metrics = view.get_by_role("application").all()
    for _ in range(6):
        lanes.press("ArrowDown")
    expect(tip).to_have_text("score 0.7, actually negative TN: cleared")
    for _ in range(10):
        lanes.press("ArrowLeft")
    expect(tip).to_have_text("score 0.7, actually negative FP: false alarm")
    slider_is_at(view, 70)
    metrics.press("ArrowDown")
    expect(tip).to_contain_text("= (2 + 5) / (2 + 5 + 1 + 2) = 70.0%")
    curve.press("ArrowRight")  # past the thresholds at which the ring would stand still
    slider_is_at(view, 60)
