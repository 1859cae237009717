import json

import pytest

from crowntick.learn import record
from crowntick.learn._cli import main


@pytest.fixture(scope="session")
def replays(tmp_path_factory):
    folder = tmp_path_factory.mktemp("replays")
    record(folder, games=4, seed=1)
    return folder


@pytest.fixture
def learn(capsys):
    """Runs a command that must succeed, and gives its result."""

    def run(*arguments):
        quiet = ["--no-live", "--device", "cpu"] if arguments[0] in ("imitate", "improve") else []
        status = main([*map(str, arguments), *quiet, "--json"])
        out, err = capsys.readouterr()
        assert status == 0, err
        return json.loads(out.splitlines()[-1])

    return run


@pytest.fixture
def refusal(capsys):
    """Runs a command that must be refused, and gives its message."""

    def run(*arguments):
        quiet = ["--no-live"] if arguments[0] in ("imitate", "improve") else []
        status = main([*map(str, arguments), *quiet])
        out, err = capsys.readouterr()
        assert (status, out) == (2, "")
        return err

    return run
