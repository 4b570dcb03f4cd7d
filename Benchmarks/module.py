"""The Python module, from the wheel, beside the Swift library and the other interfaces."""

import json
import subprocess
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from cases import BADGE, CARD, COMPARISON, ICON, LABELLED, REVIEW, SUMMARY, Case
from interfaces import library_seconds, server_seconds
from measure import BINARY, ROOT, Scratch, best_commands, run
from serving import ratingsmith_server

#: It prints the CPU for each image, whose value and NUMBER differ from all the others'.
DRAWING = """
import json, ratingsmith, sys, time

kind, settings, extension, scale, count = json.loads(sys.argv[1])
calls = []
for number in range(count):
    options = {} if kind == "comparison" else {"value": [number % 4999 / 1000]}
    for key, _, text in (setting.partition("=") for setting in settings):
        options.setdefault(key, []).append(text.replace("NUMBER", str(number + 2)))
    calls.append({key: texts if len(texts) > 1 else texts[0] for key, texts in options.items()})
draw, start = getattr(ratingsmith, kind), time.process_time()
for options in calls:
    draw(**options).svg() if extension == "svg" else draw(**options).png(scale)
print((time.process_time() - start) / count)
"""

THREADS = """
import ratingsmith, time
from concurrent.futures import ThreadPoolExecutor

def draw(first):
    for count in range(first, first + 1000):
        ratingsmith.card(count % 5000 / 1000, title="The salt road", count=count).png()

def seconds(threads, first):
    start = time.perf_counter()
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(draw, (first, first + 1000)))
    return time.perf_counter() - start

turns = [(seconds(1, 4000 * turn), seconds(2, 4000 * turn + 2000)) for turn in range(3)]
print(*map(min, zip(*turns)))
"""

#: It prints the CPU of reading a million reviews directly, and of writing them as CSV and reading that.
ROWS = """
import csv, datetime, random, ratingsmith, sys, time

library, path = sys.argv[1:]
rng = random.Random(1)
rows = [
    {
        "sku": f"p{rng.randrange(20_000)}",
        "rating": rng.randint(1, 5),
        "helpful": rng.randrange(50) if rng.random() < 0.9 else float("nan"),
        "date": datetime.date(2026, rng.randint(1, 12), rng.randint(1, 28)),
        "author": f"Author {number}",
    }
    for number in range(1_000_000)
]
table = rows if library == "csv" else __import__(library).DataFrame(rows)

def read_through_csv():
    if library == "csv":
        with open(path, "w", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
    else:
        table.to_csv(path, index=False) if library == "pandas" else table.write_csv(path)
    return ratingsmith.read(path)

def measure(read):
    start = time.process_time()
    products = read()
    return time.process_time() - start, products

turns = [(measure(lambda: ratingsmith.read(table)), measure(read_through_csv)) for _ in range(3)]
assert all(direct[1] == indirect[1] for direct, indirect in turns)
print(min(direct[0] for direct, _ in turns), min(indirect[0] for _, indirect in turns))
"""


def install_wheel(scratch: Scratch) -> Path:
    """The Python of a new environment."""
    environment = scratch.new()
    run([sys.executable, "-m", "venv", environment])
    run([environment / "bin/pip", "install", "--no-index", max((ROOT / "dist").glob("*.whl"))])
    return environment / "bin/python"


def python_seconds(python: Path, case: Case, extension: str, scale: int, count: int) -> float:
    work = json.dumps([case.kind, case.settings_with("NUMBER"), extension, scale, count])
    return min(float(subprocess.check_output([python, "-c", DRAWING, work])) for _ in range(2))


def module_rows(scratch: Scratch) -> Iterator[Sequence[str]]:
    python = install_wheel(scratch)
    badge = python_seconds(python, BADGE, "svg", 1, 50_000)
    ratio = badge / library_seconds(BADGE, "svg", 1, 50_000)
    yield ["A new SVG badge", f"{badge * 1e6:.0f} µs, {ratio:.1f} times the Swift library's"]
    run([python, "-m", "pip", "install", "--quiet", "pandas", "polars"])
    for library, name in (("csv", "dictionaries"), ("pandas", "a pandas frame"), ("polars", "a Polars frame")):
        direct, indirect = map(
            float, subprocess.check_output([python, "-c", ROWS, library, scratch.new(".csv")]).split()
        )
        yield [f"A million reviews as {name}", f"{direct:.2f} s, {direct / indirect:.2f} times writing and reading CSV"]
    one, two = map(float, subprocess.check_output([python, "-c", THREADS]).split())
    yield ["PNG cards, two threads against one", f"{one / two:.2f} times as fast"]


def kind_rows(scratch: Scratch) -> Iterator[Sequence[str]]:
    python = install_wheel(scratch)
    with ratingsmith_server(ICON.parent) as server:
        for case in (LABELLED, BADGE, SUMMARY, COMPARISON, CARD, REVIEW):
            for extension, scale in (("svg", 1), *(("png", scale) for scale in case.scales)):
                count = case.count(scale if extension == "png" else None)
                times = (
                    library_seconds(case, extension, scale, count),
                    python_seconds(python, case, extension, scale, count),
                    server_seconds(server.port, case, extension, scale),
                )
                options = [f"--format={extension}", *[f"--scale={scale}"] * (scale > 1)]
                [command] = best_commands(5, [BINARY, *case.command, *options])
                yield [
                    case.name,
                    extension.upper() + f", {scale}x" * (extension == "png"),
                    *("–" if seconds is None else f"{seconds * 1e6:,.0f}" for seconds in times),
                    f"{command.wall * 1e3:.0f}",
                ]
