"""Twenty simulated students at once, on a real JupyterHub on loopback. It measures load only.

Needs configurable-http-proxy on PATH (from npm). Logins are throwaway, and no accounts are made.

uv run --with 'jupyterhub>=5.2' tests/benchmarks/hub_load.py
"""

import json
import secrets
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
import requests
import websocket
from jupyter_server.services.kernels.connection.base import deserialize_binary_message
from measuring import table

sys.path.append(str(Path(__file__).parents[1]))
from servers import free_port

STUDENTS, MOVES, PATIENCE = 20, 50, 300
LESSON = "05_precision_recall_f1.ipynb"
CONFIG = Path(__file__).parents[2] / "docs" / "jupyterhub_config.py"


def until(ready):
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(requests.ConnectionError):
            if ready():
                return
        time.sleep(0.5)
    raise TimeoutError


class Kernel:
    """Speaks to a kernel as JupyterLab does."""

    def __init__(self, address, token):
        header = {"Authorization": f"token {token}"}
        self.socket = websocket.create_connection(
            address, header=header, timeout=PATIENCE, skip_utf8_validation=True
        )

    def ask(self, kind, **content):
        """Send a message, and yield what it causes until the kernel is idle again."""
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "load", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content}
        self.socket.send(json.dumps(message | {"channel": "shell"}))
        while True:
            raw = self.socket.recv()
            reply = deserialize_binary_message(raw) if isinstance(raw, bytes) else json.loads(raw)
            if reply["parent_header"].get("msg_id") == header["msg_id"]:
                assert reply["msg_type"] != "error", reply["content"]
                if reply["content"].get("execution_state") == "idle":
                    return
                yield reply["content"]


def student(name, host, password):
    """Seconds to a running server, to the first live view, to the end, and for a frame."""
    began, web = time.monotonic(), requests.Session()
    web.get(f"http://{host}/hub/login", timeout=PATIENCE)
    form = {"username": name, "password": password, "_xsrf": web.cookies["_xsrf"]}
    web.post(f"http://{host}/hub/login", form, timeout=PATIENCE).raise_for_status()
    xsrf = {"_xsrf": web.cookies.get("_xsrf", path="/hub/")}
    tokens = f"http://{host}/hub/api/users/{name}/tokens"
    token = web.post(tokens, params=xsrf, timeout=PATIENCE).json()["token"]
    web = requests.Session()
    web.headers["Authorization"] = f"token {token}"
    until(lambda: web.get(f"http://{host}/hub/api/users/{name}", timeout=PATIENCE).json()["server"])
    times = [time.monotonic() - began]

    api = f"{host}/user/{name}/api"
    cells = web.get(f"http://{api}/contents/{LESSON}", timeout=PATIENCE).json()["content"]["cells"]
    kernel_id = web.post(f"http://{api}/kernels", timeout=PATIENCE).json()["id"]
    kernel, sliders = Kernel(f"ws://{api}/kernels/{kernel_id}/channels", token), []
    for code in (cell["source"] for cell in cells if cell["cell_type"] == "code"):
        for content in kernel.ask("execute_request", code=code, silent=False):
            if (
                content.get("data", {}).get("state", {}).get("_model_name")
                == "SelectionSliderModel"
            ):
                sliders += [content["comm_id"]]
        times += [time.monotonic() - began] * (len(sliders) == len(times) == 1)
    times += [time.monotonic() - began]

    moves = []
    for index in range(MOVES):
        start, asked = time.monotonic(), {"method": "custom", "content": {"draw": [[index]]}}
        (reply,) = (
            c for c in kernel.ask("comm_msg", comm_id=sliders[0], data=asked) if "data" in c
        )
        assert str(index) in json.loads(reply["data"]["content"])["frames"]
        moves += [time.monotonic() - start]
        time.sleep(0.1)
    return [*times, median(moves)]


def memory(hub):
    """For each student, MB resident, and MB with shared pages divided among their users."""
    servers = [
        p for p in psutil.Process(hub.pid).children() if "beyond_accuracy" in str(p.cmdline())
    ]
    usage = [[p.memory_full_info() for p in [s, *s.children(recursive=True)]] for s in servers]
    return [
        [sum(getattr(m, kind) for m in each) / 1e6 for each in usage] for kind in ("rss", "pss")
    ]


def main(folder):
    host, password = f"127.0.0.1:{free_port()}", secrets.token_hex()
    (folder / "load.py").write_text(
        f"""{CONFIG.read_text()}
c.JupyterHub.bind_url = "http://{host}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{free_port()}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{free_port()}"
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = "{password}"
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/home/{{username}}"
"""
    )
    with (folder / "hub.log").open("w") as log:
        hub = subprocess.Popen(
            [sys.executable, "-m", "jupyterhub", "-f", "load.py"],
            cwd=folder,
            stdout=log,
            stderr=log,
        )
    try:
        until(lambda: requests.get(f"http://{host}/hub/api", timeout=PATIENCE).ok)
        with ThreadPoolExecutor(STUDENTS) as pool:
            runs = [pool.submit(student, f"student{i}", host, password) for i in range(STUDENTS)]
        failures = [run.exception() for run in runs if run.exception()]
        print(f"{len(failures)} of {STUDENTS} students failed.", *map(repr, failures))
        print(f"{len(list(folder.glob(f'home/*/my-lessons/{LESSON}')))} have their own lessons.\n")
        *stages, moves = zip(*(run.result() for run in runs if not run.exception()), strict=True)
        names = [
            "Login to a running server, s",
            "Login to the first live view, s",
            "Login to the end of the lesson, s",
        ]
        names += [
            "Kernel's reply with a frame, ms",
            "Resident memory, MB",
            "Memory with shared pages divided, MB",
        ]
        figures = [*stages, [1000 * move for move in moves], *memory(hub)]
        table(
            ["Per student", "Median", "Worst"],
            [[n, f"{median(f):.0f}", f"{max(f):.0f}"] for n, f in zip(names, figures, strict=True)],
        )
    finally:
        started = psutil.Process(hub.pid).children(recursive=True)
        hub.terminate()
        for straggler in psutil.wait_procs(started, timeout=60)[1]:
            straggler.kill()
        hub.wait(60)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
