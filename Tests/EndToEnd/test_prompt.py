"""At a terminal, an ambiguous table prompts for one of its suggestions."""

import os
import pty
import shlex
import subprocess
from pathlib import Path

import pytest

from support import BINARY, manifest

TABLE = "name,critic rating,user rating\nKite,8,1\n"


def run_at_terminal(arguments, typed, environment=None, **options):
    """Returns the exit status, standard output and the text on the terminal."""
    controller, terminal = pty.openpty()
    os.write(controller, typed.encode())
    variables = {name: value for name, value in os.environ.items() if name != "CI"} | (environment or {})
    result = subprocess.run(
        [BINARY, *shlex.split(arguments)],
        stdin=terminal, stderr=terminal, stdout=subprocess.PIPE, env=variables, timeout=60, check=False, **options,
    )  # fmt: skip
    os.close(terminal)
    chunks = []
    with pytest.raises(OSError, match="Input/output error"):
        while True:
            chunks.append(os.read(controller, 4096))
    os.close(controller)
    return result.returncode, result.stdout.decode(), b"".join(chunks).decode()


def test_prompts_until_table_is_read_and_prints_options():
    # A pipe can be read only once.
    reader, writer = os.pipe()
    os.write(writer, TABLE.encode())
    os.close(writer)
    status, _, screen = run_at_terminal(f"batch /dev/fd/{reader} -o out", "7\n1\n1\n", pass_fds=[reader])
    assert status == 0 and "2. --value '{user rating}'" in screen
    assert "add: --value '{critic rating}' --max 10" in screen
    assert (manifest()["images"][0]["value"], manifest()["images"][0]["max"]) == (8, 10)


@pytest.mark.parametrize(
    ("arguments", "expected"), [("inspect t.csv", "{user rating}"), ("--from t.csv", "1 out of 5")]
)
def test_other_commands_prompt(arguments, expected):
    Path("t.csv").write_text(TABLE)
    status, output, _ = run_at_terminal(arguments, "2\n")
    assert status == 0 and expected in output.splitlines()[-1]


@pytest.mark.parametrize(("typed", "environment"), [("\n", {}), ("2\n", {"CI": "true"})])
def test_empty_line_or_ci_stops_run(typed, environment):
    Path("t.csv").write_text(TABLE)
    status, _, screen = run_at_terminal("batch t.csv -o out", typed, environment)
    assert status == 2 and "Choose one" in screen and not Path("out").exists()
    assert ("Enter a number" in screen) == (not environment)
