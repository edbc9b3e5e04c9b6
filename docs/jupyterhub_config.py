"""JupyterHub for a class. Students log in with their own system accounts, through PAM."""

import sys

c = get_config()  # noqa: F821

c.JupyterHub.bind_url = "http://127.0.0.1:8000"  # put a proxy with HTTPS in front of this
c.Authenticator.allowed_groups = {"students"}
c.Spawner.cmd = [sys.executable, "-m", "beyond_accuracy.course.student"]
c.Spawner.default_url = "/lab/tree/00_start_here.ipynb"
c.Spawner.environment = {"OPENBLAS_NUM_THREADS": "1"}  # or each kernel starts a thread per core
c.Spawner.start_timeout = c.Spawner.http_timeout = 180  # a whole class logs in at once
