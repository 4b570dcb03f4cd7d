"""The action's step, with a mock of `gh`, and the signals of a container's first process."""

import os
import platform
import signal
import subprocess
import tarfile
from pathlib import Path

import pytest
import yaml

from support import BINARY, ROOT, TIMEOUT, text, wait_until


def write_script(path, body):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(f"#!/bin/sh\n{body}\n")
    Path(path).chmod(0o755)


def run_action(arguments):
    """Returns the arguments of each call of the installed command."""
    write_script("bundle/bin/ratingsmith", r"""printf '%s\t' "$@"; printf '\f'""")
    with tarfile.open("release.tar.gz", "w:gz") as archive:
        archive.add("bundle")
    write_script("mocks/gh", 'echo "$@" >gh-arguments; cat release.tar.gz')
    [step] = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"]
    environment = {
        "PATH": f"{Path.cwd()}/mocks:{os.environ['PATH']}",
        "GITHUB_ACTION_PATH": str(ROOT),
        "GITHUB_PATH": "github-path",
        "RUNNER_TEMP": str(Path.cwd()),
        "REPOSITORY": "owner/ratingsmith",
        "ARGUMENTS": arguments,
    }
    printed = subprocess.check_output(["bash", "-ec", step["run"]], env=environment, text=True, timeout=TIMEOUT)
    return [call.split("\t")[:-1] for call in printed.split("\f")[:-1]]


def test_action_installs_the_version_of_its_checkout():
    assert run_action("") == []
    version = text("--version").split()[1]
    expected = f"release download {version} --repo owner/ratingsmith --pattern *-linux-{platform.machine()}.tar.gz"
    assert Path("gh-arguments").read_text().startswith(expected)
    assert Path("github-path").read_text() == f"{Path.cwd()}/ratingsmith/bin\n"
    Path("ratingsmith.yaml").touch()
    assert run_action("\n") == [["build"]]


def test_lines_of_arguments_are_one_command():
    arguments = "review 5 # the user's note\n  --text 'One\ntwo' \\\n  --on-color \"#f00\"\n-o a#1.png\n"
    assert run_action(arguments) == [["review", "5", "--text", "One\ntwo", "--on-color", "#f00", "-o", "a#1.png"]]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_batch_stops_as_pid_1(number):
    command = ["unshare", "--map-root-user", "--pid", "--kill-child", BINARY, "batch", "-", "-o", "out"]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as parent:
        try:
            # The write exceeds a pipe's capacity, so it returns only once the command is reading.
            parent.stdin.write(b"rating\n" + b"4\n" * 100_000)
            parent.stdin.flush()
            child_id = wait_until(Path(f"/proc/{parent.pid}/task/{parent.pid}/children").read_text)
            os.kill(int(child_id), number)
            assert parent.wait(TIMEOUT) == 128 + number
        finally:
            parent.kill()
