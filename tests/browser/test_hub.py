"""A real JupyterHub on loopback, with the documented configuration and throwaway logins."""

import os
import re
import secrets
import shlex
import shutil
import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect
from servers import free_port, listening, needs_npm

from beyond_accuracy.resources import lessons
from browser.lab import LAPTOP, Lab

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def hub(installed, tmp_path):
    needs_npm()
    uv = [sys.executable, "-m", "uv", "-q", "pip", "install", "--python", sys.executable]
    subprocess.run([*uv, "--target", tmp_path / "hub", "jupyterhub>=5.2"], check=True)
    npm = ["npm", "install", "--silent", "--prefix", tmp_path, "configurable-http-proxy@5"]
    subprocess.run(npm, check=True)
    path = os.pathsep.join([installed.environment["PYTHONPATH"], str(tmp_path / "hub")])
    port, password = free_port(), secrets.token_hex()
    (tmp_path / "jupyterhub_config.py").write_text(
        f"""{(DOCS / "jupyterhub_config.py").read_text()}
c.JupyterHub.bind_url = "http://127.0.0.1:{port}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{(inner := free_port())}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{free_port()}"
c.ConfigurableHTTPProxy.command = ["{tmp_path}/node_modules/.bin/configurable-http-proxy"]
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = "{password}"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{tmp_path}/home/{{username}}"
c.Spawner.environment["PYTHONPATH"] = "{path}"
c.Spawner.args = ["--LabApp.expose_app_in_browser=True", "--ServerApp.allow_root=True"]
"""
    )
    command, environment = [sys.executable, "-m", "jupyterhub"], os.environ | {"PYTHONPATH": path}
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as server:
        try:
            deadline = time.monotonic() + 60
            while not (listening(port) and listening(inner)):
                assert server.poll() is None and time.monotonic() < deadline
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}", password
        finally:
            server.terminate()


def test_a_student_gets_private_lessons_the_spawners_arguments_and_no_news(browser, hub, tmp_path):
    address, password = hub
    page = browser.new_page(viewport=LAPTOP)
    page.goto(f"{address}/hub/login")
    page.get_by_label("Username").fill("student01")
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()
    page.wait_for_url(re.compile("/user/student01/lab"), timeout=120_000)
    lab = Lab(page, f"{address}/?token=none")
    lab.wait_for(lessons()[0].name)  # through the application, which only Spawner.args exposes
    lab.run_all()
    lab.views(1)
    expect(page.get_by_text("Jupyter news")).to_have_count(0)
    config = page.locator("#jupyter-config-data").text_content()
    assert "apputils-extension:announcements" in config and '"hubUser": "student01"' in config
    assert stat.S_IMODE((tmp_path / "home/student01/my-lessons").stat().st_mode) == 0o700
    lab.close()


@pytest.mark.skipif(not shutil.which("useradd") or os.geteuid(), reason="useradd needs root")
def test_the_documented_command_makes_a_private_home(tmp_path):
    """With --prefix, useradd changes only the files that are made for it here."""
    (tmp_path / "etc").mkdir()
    files = {"passwd": "", "group": "students:x:2000:\n", "login.defs": "UMASK 022\n"}
    for name, content in files.items():
        (tmp_path / "etc" / name).write_text(content)
    command = re.search(r"^useradd (.*?) &&", (DOCS / "hosting.md").read_text("utf-8"), re.M)
    subprocess.run(["useradd", "--prefix", tmp_path, *shlex.split(command[1])], check=True)
    assert stat.S_IMODE((tmp_path / "home/student01").stat().st_mode) == 0o700
