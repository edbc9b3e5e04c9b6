import json

import pytest

from beyond_accuracy import cli


@pytest.fixture
def command(tmp_path, capsys):
    """Run `beyond-accuracy report` on a file with this content: (status, output, errors)."""

    def run(content, options, *more):
        file = content
        if isinstance(content, str | bytes):
            file = tmp_path / "predictions.csv"
            file.write_bytes(content.encode() if isinstance(content, str) else content)
        status = cli.main(["report", str(file), *options.split(), *map(str, more)])
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def figures(command):
    def run(*given):
        status, output, errors = command(*given, "--json")
        assert (status, errors) == (0, "")
        return json.loads(output)

    return run


@pytest.fixture
def refusal(command):
    def run(*given):
        status, output, errors = command(*given)
        assert (status, output, errors.count("\n")) == (2, "", 1)
        return errors

    return run
