import os
import shutil
import subprocess

import nbformat
import pytest
from filelock import FileLock
from playwright.sync_api import expect, sync_playwright
from servers import hosting, serving

from beyond_accuracy.resources import lessons
from browser.lab import LAPTOP, Lab, launch_browser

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
    lab = Lab(browser.new_page(viewport=LAPTOP, has_touch=True), server[0])
    yield lab
    lab.close()


@pytest.fixture
def scratch(lab, server, request):
    """Open a new notebook with these cells, and run it."""

    def run(*sources):
        path = server[1] / f"{request.node.originalname}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
        notebook.metadata = nbformat.read(lessons()[0], 4).metadata
        nbformat.write(notebook, path)
        lab.open(path.name)
        lab.run_all()
        return path

    return run


@pytest.fixture(scope="package")
def site(browser, installed, tmp_path_factory, worker_id):
    """Built once for all the workers, with its browser edition if there is npm."""
    own = tmp_path_factory.getbasetemp()
    folder = (own if worker_id == "master" else own.parent) / "host" / "term 1" / "course"
    folder.parent.mkdir(parents=True, exist_ok=True)
    command = [*installed.command, "site", "course", *["--notebooks"] * bool(shutil.which("npm"))]
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "index.html").exists():
            subprocess.run(command, cwd=folder.parent, env=installed.environment, check=True)
    return folder


@pytest.fixture
def hosted(site):
    """The site's address on a plain web server, under a sub-path."""
    with hosting(site.parents[1]) as root:
        yield f"{root}/term%201/course"
