from urllib.error import HTTPError
from urllib.request import urlopen

from playwright.sync_api import expect
from servers import serving

from browser.lab import VIEW, counts, drag, layout_faults, upload


def test_lesson_05_on_the_projector(browser, installed, tmp_path):
    page, asked = browser.new_page(viewport={"width": 1280, "height": 720}), []
    page.on("request", lambda request: asked.append(request.url))
    with serving(tmp_path, "present", "5", installed=installed) as url:
        home = url.partition("?")[0]
        try:
            without_token = urlopen(home).read()
        except HTTPError as refusal:
            without_token = refusal.read()
        assert b"Precision" not in without_token

        page.goto(url, timeout=60_000)
        view = page.locator(VIEW).filter(has=page.get_by_role("slider")).first
        view.scroll_into_view_if_needed(timeout=60_000)
        drag(page, view.locator(".widget-slider"), 0.35)
        expect(counts(view)).to_have_text(["4", "2", "0", "4"])
        size = view.bounding_box()
        assert (
            size["height"] <= 720 and view.locator("svg").first.bounding_box()["width"] >= 1.3 * 400
        )
        assert not layout_faults(view)
        page.set_viewport_size({"width": 3840, "height": 2160})
        assert 0.9 * 2160 < view.bounding_box()["height"] <= 2160 and not layout_faults(view)

        text = page.inner_text("body")
        assert "Two questions for each class" in text and "what share did the model find?" in text
        assert not any(hidden in text for hidden in ["import", "def ", "87.5%", "Exercise"])
        assert "22 flowers and one mistake" in text and "Seven of eight" not in text
        page.get_by_text("Show the result").first.click()
        expect(page.get_by_text("borealis recall: 87.5%")).to_be_visible()
        page.close()
    assert all(address.startswith((home, "data:", "blob:")) for address in asked)


def test_an_upload_at_the_stated_limit_arrives_on_the_projector(browser, tmp_path):
    file, page = tmp_path / "mine.csv", browser.new_page()
    file.write_text("y,p,padding\n" + f"1,0.9,{'x' * 52_000}\n0,0.7,{'x' * 52_000}\n" * 1000)
    assert 99 * 2**20 < file.stat().st_size < 100 * 2**20
    with serving(tmp_path, "present", "14") as url:
        page.goto(url, timeout=60_000)
        form = page.locator(".beyond-accuracy-form")
        expect(form).to_contain_text("Report on example_predictions.csv", timeout=60_000)
        upload(form, file)
        expect(form).to_contain_text("mine.csv: Choose the columns", timeout=90_000)
        form.get_by_label("truth column").select_option("y")
        form.get_by_label("score column").select_option("p")
        form.get_by_role("button", name="Make the report").click()
        expect(form).to_contain_text("It flags every case", timeout=60_000)
        expect(form).to_contain_text("1,000 of its 2,000 flags")
        page.close()
