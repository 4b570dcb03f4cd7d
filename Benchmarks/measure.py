"""Running commands and timing them."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BINARY = str(ROOT / ".build/release/ratingsmith")
LIBRARY = ROOT / "Benchmarks/Library/.build/release/LibraryBenchmark"


@dataclass(frozen=True)
class Usage:
    """What a whole process took, in seconds."""

    wall: float
    cpu: float


def run(command: Sequence[str | Path]) -> Usage:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - start
    _, errors = process.communicate()
    if status != 0:
        raise RuntimeError(f"{command} failed: {errors.decode()}")
    return Usage(wall, usage.ru_utime + usage.ru_stime)


def peak_megabytes(command: Sequence[str | Path]) -> float:
    """Through GNU time, since a child of Python starts with Python's own peak."""
    result = subprocess.run(["time", "-f", "%M", *command], capture_output=True, check=True)
    return int(result.stderr.split()[-1]) * 1024 / 1e6


def best_in_turn(runs: int, *attempts: Callable[[], Usage]) -> list[Usage]:
    """The least that each attempt took. They take turns, so that a slow moment of the machine hits all alike."""
    rounds = [[attempt() for attempt in attempts] for _ in range(runs)]
    return [
        Usage(min(usage.wall for usage in usages), min(usage.cpu for usage in usages))
        for usages in zip(*rounds, strict=True)
    ]


def best_commands(runs: int, *commands: Sequence[str | Path]) -> list[Usage]:
    return best_in_turn(runs, *(partial(run, command) for command in commands))


def timed(work: Callable[[], object]) -> Usage:
    """What some work in this process took."""
    wall, cpu = time.perf_counter(), time.process_time()
    work()
    return Usage(time.perf_counter() - wall, time.process_time() - cpu)


def times_faster(ours: float | None, theirs: float) -> str:
    return "–" if ours is None else f"{theirs / ours:.{2 if theirs < 2 * ours else 1}f}"


class Scratch:
    """Hands out new paths. Nothing is deleted until the end, since ext4 is slow to reuse what was just freed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.count = 0

    def new(self, suffix: str = "") -> Path:
        self.count += 1
        os.sync()
        return self.folder / f"{self.count}{suffix}"


@contextmanager
def scratch() -> Iterator[Scratch]:
    folder = Path(tempfile.mkdtemp(prefix="ratingsmith-benchmark-"))
    folder.chmod(0o755)
    try:
        yield Scratch(folder)
    finally:
        shutil.rmtree(folder)


def print_table(title: str, header: Sequence[str], rows: Iterator[Sequence[str]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
