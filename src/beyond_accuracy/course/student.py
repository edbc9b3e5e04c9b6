"""What JupyterHub runs for each student, in that student's account. See docs/hosting.md."""

import sys
from pathlib import Path

from beyond_accuracy.commands.copies import copy_lessons
from beyond_accuracy.commands.jupyter_path import put_ours_first
from beyond_accuracy.commands.start import lab_settings, turn_off_news, with_defaults
from beyond_accuracy.resources import lessons


def main() -> None:
    from jupyterhub.singleuser.extension import JupyterHubSingleUser

    folder = Path.home() / "my-lessons"
    folder.mkdir(mode=0o700, exist_ok=True)  # private, even in a home that others can read
    copy_lessons(folder)
    put_ours_first()
    ours = lab_settings(folder) | {"LabApp.default_url": f"/lab/tree/{lessons()[0].name}"}
    server = JupyterHubSingleUser.initialize_server(with_defaults(ours, sys.argv[1:]))
    turn_off_news(server)
    server.start()


if __name__ == "__main__":
    main()
