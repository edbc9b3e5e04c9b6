import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from beyond_accuracy.lesson import predictions, read
from beyond_accuracy.resources import lessons
from browser.lab import SENTENCE, VIEW, counts, layout_faults

PAGES = ["index.html", *(f"{lesson.stem}.html" for lesson in lessons())]


@pytest.fixture
def phone(browser):
    page = browser.new_page(viewport={"width": 390, "height": 800})
    yield page
    page.close()


@pytest.mark.parametrize("name", PAGES)
def test_a_page_on_a_phone(site, phone, name):
    asked, errors = [], []
    phone.on("request", lambda request: asked.append(request.url))
    phone.on("pageerror", lambda error: errors.append(error))
    phone.goto((site / name).as_uri())
    assert (site / name).stat().st_size < 2_000_000
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    for link in phone.locator("a").evaluate_all("links => links.map(a => a.getAttribute('href'))"):
        assert link in PAGES or link.startswith("https://")
    assert not phone.locator("details[open]").count() and "$" not in phone.inner_text("main")
    phone.locator("details.reveal").evaluate_all("folds => folds.forEach(f => f.open = true)")
    assert phone.evaluate("document.documentElement.scrollWidth") <= 390
    assert "<Figure" not in phone.inner_text("main")

    assert not [
        fault for figure in phone.locator("figure").all() for fault in layout_faults(figure)
    ]
    for view in phone.locator(VIEW).all():
        seen = set()
        for key in "Home", "End":
            view.locator("input, select").first.press(key)
            seen.add(view.locator(SENTENCE).inner_text())
            assert not layout_faults(view)
        assert len(seen) == 2
    for scheme in "light", "dark":
        phone.emulate_media(color_scheme=scheme)
        found = Axe().run(phone, context={"exclude": [["svg"]]}).response["violations"]
        assert not [
            (v["id"], v["nodes"][0]["html"])
            for v in found
            if v["impact"] in ("serious", "critical")
        ]
    assert asked == [(site / name).as_uri()] and not errors


def test_the_explorers_numbers_follow_its_slider(site, phone):
    phone.goto((site / "05_precision_recall_f1.html").as_uri())
    first, second = phone.locator(VIEW).all()[:2]
    before = second.inner_text()
    for _ in range(10):
        first.get_by_role("slider", name="threshold").press("ArrowLeft")
    expect(counts(first)).to_have_text(["4", "2", "0", "4"])
    expect(first.locator("option:checked")).to_have_text("0.40")
    assert second.inner_text() == before and phone.locator("math").count()


def test_a_view_with_several_controls_says_where_the_rest_are(site, phone):
    phone.goto((site / "13_choosing_a_threshold.html").as_uri())
    expect(phone.locator("figcaption")).to_contain_text("The notebook has all the controls")


@pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)
def test_an_answer_shows_only_when_it_is_asked_for(site, phone, path):
    phone.goto((site / f"{path.stem}.html").as_uri())
    folds = phone.locator("details.reveal").all()
    for i, (p, fold) in enumerate(zip(predictions(read(path)), folds, strict=True)):
        # On a page every cell is already run, so look at all that comes before the next answer.
        *opened, ahead = " ".join(phone.inner_text("main").split()).split("Show the answer")[
            : i + 2
        ]
        spoilers = [text.replace("*", "") for text in p.question.metadata["spoilers"]]
        seen = " ".join([*opened, ahead.partition("Recap")[0]])
        assert not [text for text in spoilers if text in seen]
        fold.get_by_text("Show the answer").click()
        expect(fold).to_contain_text(spoilers[-1], use_inner_text=True)
