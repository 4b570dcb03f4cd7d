"""Runs other programs."""

import subprocess
from pathlib import Path


def output(*command: str | Path) -> str:
    """What the command prints. Its errors go to standard error, and a failure raises."""
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
