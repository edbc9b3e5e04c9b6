"""A first visit to the browser edition, against a bare JupyterLite that shows one slider."""

import gzip
import json
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import nbformat
from browser.lab import LAPTOP, Lab, launch_browser
from measuring import process, table
from playwright.sync_api import sync_playwright
from servers import Quiet, hosting

from beyond_accuracy.commands.edition import build, copies, python
from beyond_accuracy.resources import lessons

NAME, ROUNDS = lessons()[0].name, 5
OURS_ALONE = ("anywidget", "beautifulsoup4", "beyond", "contourpy", "psygnal", "soupsieve")


def build_bare(workshop, output):
    """The same JupyterLite and Python, loaded the same way, without what only the course needs."""
    python.fetch(workshop)
    file = workshop / python.PYODIDE / python.LOCK
    lock = json.loads(file.read_text())
    lock["packages"] = {k: v for k, v in lock["packages"].items() if not k.startswith(OURS_ALONE)}
    file.write_text(json.dumps(lock))
    cell = nbformat.v4.new_code_cell("import numpy, ipywidgets\nipywidgets.IntSlider()")
    (workshop / "files").mkdir()
    notebook = nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": copies.KERNEL})
    nbformat.write(notebook, workshop / "files" / NAME)
    build.run_jupyterlite(workshop, output)


def first_visit(browser, root, live):
    """Seconds from the address to a slider, and the MB fetched if each file is gzipped."""
    sent = set()

    class Counting(Quiet):
        def send_head(self):
            sent.add(Path(self.translate_path(self.path)))
            return super().send_head()

    with hosting(root, Counting) as address, browser.new_context(viewport=LAPTOP) as context:
        lab, began = Lab(context.new_page(), "http://unused/?token=none"), time.perf_counter()
        lab.page.goto(f"{address}/lab/index.html?path={NAME}")
        lab.wait_for(NAME)
        lab.page.locator(".jp-CodeCell .cm-content").first.click()
        lab.page.keyboard.press("Shift+Enter")
        lab.page.locator(live).first.wait_for(timeout=120_000)
        seconds = time.perf_counter() - began
    return seconds, sum(len(gzip.compress(f.read_bytes(), 6)) for f in sent if f.is_file()) / 1e6


def main():
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        course, bare, workshop = (Path(scratch, name) for name in ("course", "bare", "workshop"))
        took = process(sys.executable, "-m", "beyond_accuracy", "site", course, "--notebooks")[1]
        workshop.mkdir()
        build_bare(workshop, bare)
        sites = {"Lesson 00": (course / "run", ".ba-sentence"), "Bare": (bare, ".noUi-handle")}
        browser = launch_browser(playwright)
        rounds = [[first_visit(browser, *site) for site in sites.values()] for _ in range(ROUNDS)]
    visits = [list(map(median, zip(*each, strict=True))) for each in zip(*rounds, strict=True)]
    table(
        ["First visit", "To a live slider, s", "Compressed, MB"],
        [[name, f"{s:.1f}", f"{mb:.1f}"] for name, (s, mb) in zip(sites, visits, strict=True)],
    )
    print(f"Ratio {visits[0][0] / visits[1][0]:.2f}. `site --notebooks` took {took:.0f} s.")
