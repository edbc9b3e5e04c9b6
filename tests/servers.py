"""Start the command's servers on loopback, as a user starts them."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest

ADDRESS = re.compile(r"http://127\.0\.0\.1:(?P<port>\d+)/\S*token=\w+")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def hosting(folder, handler=Quiet):
    """A static host, which sets no special header."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def needs_npm():
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Install Node.js, for npm.")


def add_a_kernel_that_fails(data):
    """A user's own `python3`, which the course's commands must pass over."""
    folder = data / "kernels" / "python3"
    folder.mkdir(parents=True, exist_ok=True)
    spec = {"argv": [sys.executable, "-c", "exit(1)"], "display_name": "Mine", "language": "python"}
    (folder / "kernel.json").write_text(json.dumps(spec))


@contextmanager
def serving(scratch, *words, installed=None, module="beyond_accuracy"):
    """Run the command with Jupyter settings of its own, and yield its address once it answers.

    Jupyter chooses a port and prints its address some time before it listens there. So the
    address alone does not mean ready, and two servers left to choose can take the same port.
    """
    scratch = Path(scratch)
    folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = (installed.environment if installed else os.environ) | {
        name: str(scratch / name.lower()) for name in folders
    }
    if module == "beyond_accuracy":
        environment["JUPYTER_PREFER_ENV_PATH"] = "0"
        add_a_kernel_that_fails(scratch / "jupyter_data_dir")
    log, port = scratch / "server.log", f"--port={free_port()}"
    with log.open("w") as output:
        server = subprocess.Popen(
            [sys.executable, "-m", module, *words, "--no-browser", port],
            cwd=scratch,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + 60
        while not ((found := ADDRESS.search(log.read_text())) and listening(int(found["port"]))):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
        yield found[0]
    finally:
        server.terminate()
        server.wait(30)
