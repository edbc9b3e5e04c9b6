"""A short look in Notebook 7, Firefox and WebKit."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest
from playwright.sync_api import expect
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait
from servers import serving

from beyond_accuracy.commands.copies import copy_lessons
from browser.lab import LAPTOP, RUNNING_AS_ROOT, SENTENCE, VIEW, Lab, counts, drag, stops


def test_the_explorer_in_notebook_7(browser, tmp_path):
    name = copy_lessons(tmp_path)[0].name
    with serving(tmp_path, "--expose-app-in-browser", *RUNNING_AS_ROOT, module="notebook") as url:
        lab = Lab(browser.new_page(viewport=LAPTOP), url)
        lab.page.goto(f"{lab.root}/notebooks/{name}?token={lab.token}")
        lab.wait_for(name)
        lab.run_all()
        (view,) = lab.views(1)
        lab.reveal(view)
        drag(lab.page, view.locator(".widget-slider"), 0.85)
        expect(counts(view)).to_have_text(["6", "0", "3", "1"])
        lanes = stops(view, 0)
        lab.page.mouse.click(lanes["x"][35], lanes["y"][0])
        expect(counts(view)).to_have_text(["4", "2", "0", "4"])
        expect(view.get_by_role("combobox")).to_have_value("0.35")
        lab.close()


def program(name):
    if not shutil.which(name):
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"{name} is not installed. .ci/run shows how to install it.")
    return shutil.which(name)


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = shutil.which("firefox") or program("firefox-esr")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """It needs a screen. Xvfb makes one, and prints its number."""
    path, command = program("WebKitWebDriver"), [program("Xvfb"), "-displayfd", "1"]
    with ExitStack() as stack:
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        service = webdriver.WebKitGTKService(path, env=environment)
        yield stack.enter_context(webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service))


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_the_sites_sliders_and_formulas(hosted, engine):
    with engine() as driver:
        driver.get(f"{hosted}/05_precision_recall_f1.html")
        driver.execute_script("document.querySelectorAll('details').forEach(d => d.open = true)")

        def find(selector):
            return WebDriverWait(driver, 20).until(
                lambda d: d.find_element("css selector", selector)
            )

        def says(words):
            WebDriverWait(driver, 20).until(lambda _: words in find(f"{VIEW} {SENTENCE}").text)

        lanes, slider = find(f"{VIEW} [role=application]"), find(f"{VIEW} input")
        slider.send_keys(webdriver.Keys.ARROW_LEFT * 10)
        says("At 0.40 we flag 6 of 10")
        driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", lanes)
        quarter = round(lanes.rect["width"] / 4)
        mouse = webdriver.ActionChains(driver).click_and_hold(lanes)
        mouse.move_by_offset(quarter, 0).release().perform()
        says("we flag 2 of 10")
        assert 70 < int(slider.get_property("value")) <= 80

        top, bottom = (find(f"math[display=block] mfrac > :nth-child({i})").rect for i in (1, 2))
        assert top["y"] + top["height"] <= bottom["y"] and top["width"] > 0
