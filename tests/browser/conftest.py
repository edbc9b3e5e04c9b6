import os

import pytest
from playwright.sync_api import expect, sync_playwright
from servers import serving

from browser.lab import Lab, launch_browser

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        browser = launch_browser(playwright)
        if browser is None:
            give_up = pytest.fail if os.environ.get("CI") else pytest.skip
            give_up("No browser found. Install Google Chrome, or run: apt-get install chromium")
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("lab")
    with serving(scratch, "start", "--expose-app-in-browser") as url:
        yield url, scratch / "my-lessons"


@pytest.fixture
def lab(browser, server):
    lab = Lab(browser.new_page(viewport={"width": 1280, "height": 800}), server[0])
    yield lab
    lab.close()
