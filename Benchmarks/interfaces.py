"""The time that a picture takes through each interface."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cases import ICON, Case
from measure import BINARY, LIBRARY, Scratch, Usage, best_commands, run
from serving import rate


def images_in(folder: Path) -> list[dict[str, Any]]:
    """The entries of a batch's manifest."""
    return list(json.loads((folder / "ratingsmith-manifest.json").read_text())["images"])


class Batch:
    """One table of a case, which is drawn into a new folder on every call."""

    def __init__(self, scratch: Scratch, case: Case, count: int, options: Sequence[str], binary: str = BINARY) -> None:
        self.scratch = scratch
        self.count = count
        self.command = [
            binary,
            "batch",
            str(case.write_table(scratch.new(".csv"), count)),
            *case.batch_options,
            *options,
        ]

    def __call__(self) -> Usage:
        self.folder = self.scratch.new()
        return run([*self.command, "-o", self.folder])


def library_seconds(case: Case, extension: str, scale: int, count: int, picture: Path = ICON) -> float:
    """CPU for each image."""
    return best_commands(2, [LIBRARY, case.name, extension, str(scale), str(count), picture])[0].cpu / count


def server_seconds(port: int, case: Case, extension: str, scale: int) -> float | None:
    """The time of its one core for each request. None for a picture that is past the server's limits."""
    if case.maximum > 100 or case.kind in ("summary", "card", "review") and scale == case.scales[1]:
        return None
    return 1 / rate(port, case.url(extension, scale), seconds=2)
