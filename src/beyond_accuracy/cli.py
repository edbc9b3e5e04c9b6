"""The `beyond-accuracy` command. Each subcommand loads its libraries only when it runs."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="beyond-accuracy", description="A course on how to judge a classifier."
    )
    commands = top.add_subparsers(dest="command", required=True)

    start = commands.add_parser(
        "start",
        usage="%(prog)s [FOLDER] [JupyterLab options]",
        help="open your own copy of the lessons in JupyterLab",
        description="Copy the lessons that FOLDER lacks into it, and open it in JupyterLab. "
        "Options after FOLDER, such as --port 8890 or --no-browser, go to JupyterLab.",
        allow_abbrev=False,
    )
    start.add_argument(
        "folder", nargs="?", default="my-lessons", metavar="FOLDER", help="default: my-lessons"
    )
    return top


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    passed_on: list[str] = []
    if words[:1] == ["start"] and not {"-h", "--help"} & set(words):
        # Split at the first option, or the 8890 of "--port 8890" would be taken for FOLDER.
        first = next((i for i, word in enumerate(words) if word.startswith("-")), len(words))
        words, passed_on = words[:first], words[first:]
    arguments = parser().parse_args(words)
    try:
        from beyond_accuracy.course.start import start

        start(Path(arguments.folder).expanduser(), passed_on)
    except (OSError, ValueError) as error:
        print(f"beyond-accuracy: {error}", file=sys.stderr)
        return 2
    return 0
