"""Grouping beside DuckDB, and how time and memory grow with a table, for each reader and each sink."""

import random
import shlex
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import peers
from cases import ICON, LABELLED
from commands import unpack_tarball
from interfaces import Batch, images_in
from measure import BINARY, LIBRARY, Scratch, Usage, best_commands, best_in_turn, peak_megabytes, run, times_faster
from table_files import Row, write_table

PRODUCT_COUNT = 20_000
REVIEW_HEADER = ("review_id", "product_handle", "state", "rating", "author", "created_at", "body")
DUCKDB = """import duckdb, sys
duckdb.sql(f"select product_handle, avg(rating), histogram(rating) from '{sys.argv[1]}' where state = 'published' "
    "group by 1").fetchall()"""
#: A sheet holds about a million rows at most.
LARGEST_COUNTS = {".csv": 3_000_000, ".jsonl": 3_000_000, ".json": 3_000_000, ".xlsx": 1_000_000}


def reviews(count: int) -> Iterator[Row]:
    """One in fifty is spam, and half of the texts need quotes in CSV."""
    words = "good solid quick quiet small heavy value works broke lovely arrived again".split()
    bodies = [random.choice((", ", " ")).join(random.choices(words, k=random.randint(2, 14))) for _ in range(5000)]
    for number in range(count):
        draw = random.getrandbits(60)
        yield (
            number,
            f"product-{draw % PRODUCT_COUNT}",
            "published" if (draw >> 20) % 50 else "spam",
            (draw >> 30) % 5 + 1,
            f"Customer {draw >> 42}",
            "2026-03-14 09:26:53",
            bodies[(draw >> 35) % len(bodies)],
        )


def format_usage(usage: Usage) -> str:
    return f"{usage.wall:.2f} s, {usage.cpu:.2f} s"


def grouping_cells(table: Path) -> list[str]:
    """DuckDB reads a workbook only with an extension that it would have to download."""
    commands: list[list[str | Path]] = [[*dry_run(table), "--jobs=1"], [*dry_run(table), "--jobs=2"]]
    commands += [[LIBRARY, "group", table]]
    commands += [[sys.executable, "-c", DUCKDB, table]] * (table.suffix != ".xlsx")
    one_job, two_jobs, library, *peer = best_commands(3, *commands)
    return [
        f"{format_usage(peer[0])}, {peak_megabytes(commands[3]):.0f} MB" if peer else "–",
        format_usage(one_job),
        f"{format_usage(two_jobs)}, {peak_megabytes(commands[1]):.0f} MB",
        format_usage(library),
        f"**{two_jobs.wall / peer[0].wall:.2f}**" if peer else "–",
        f"**{one_job.wall / two_jobs.wall:.2f}**",
    ]


def grouping_rows(scratch: Scratch) -> Iterator[Sequence[str]]:
    for suffix, largest in LARGEST_COUNTS.items():
        for count in (largest // 10, largest):
            table = write_table(scratch.new(suffix), REVIEW_HEADER, reviews(count))
            cells = grouping_cells(table)
            table.unlink()
            yield [f"{suffix[1:]}, {count:,}", *cells]


def job_rows(scratch: Scratch) -> Iterator[Sequence[str]]:
    """The peer's CPU is DuckDB's for the grouping and then Skia's for the same summaries."""
    for count in (300_000, 3_000_000):
        table = write_table(scratch.new(".csv"), REVIEW_HEADER, reviews(count))
        ours, theirs = [], []
        for folder in (scratch.new(), scratch.new()):
            options = ["--kind=summary", "--format=png", "--scale=2", "--jobs=1"]
            ours.append(run([BINARY, "batch", table, *options, "-o", folder]).cpu)
            images = images_in(folder)
            drawing = len(images) * peers.cpu_per_image("summary", images, 2, ICON, scratch.new())
            theirs.append(run([sys.executable, "-c", DUCKDB, table]).cpu + drawing)
        yield [f"{count:,}", f"{min(theirs):.1f}", f"{min(ours):.1f}", f"**{times_faster(min(ours), min(theirs))}**"]


def dry_run(table: Path) -> list[str | Path]:
    return [BINARY, "batch", table, "--dry-run"]


def plan_rows(scratch: Scratch) -> Iterator[Sequence[str]]:
    table = write_table(scratch.new(".csv"), REVIEW_HEADER, reviews(3_000_000))
    inspected = subprocess.run([BINARY, "inspect", table], capture_output=True, text=True, check=True)
    plan = shlex.split(inspected.stdout.splitlines()[-1])
    ours, peer = best_commands(3, [BINARY, "batch", table, "--dry-run", *plan], [sys.executable, "-c", DUCKDB, table])
    yield ["Three million reviews with the schema given", f"{ours.cpu / peer.cpu:.2f} times DuckDB's CPU"]

    def wide(count: int) -> Path:
        header = ["id", "rating", *(f"x{column}_rating" for column in range(count))]
        return write_table(scratch.new(".csv"), header, ((f"p{row}", 4.5, *[3] * count) for row in range(1100)))

    def statuses(count: int) -> Path:
        rows = ((f"p{row % 50}", row % 5 + 1, f"pending since {row}" if row else "ok") for row in range(count))
        return write_table(scratch.new(".csv"), ["sku", "rating", "status"], rows)

    def long_cell(suffix: str, length: int) -> Path:
        return write_table(scratch.new(suffix), ["id", "rating", "photo"], [(1, 4, ""), (2, 3, "x" * length)])

    growths: tuple[tuple[str, Callable[[int], Path], int], ...] = (
        ("columns", wide, 500),
        ("statuses", statuses, 3000),
        ("bytes in a CSV cell", partial(long_cell, ".csv"), 4_000_000),
        ("bytes in a JSON string", partial(long_cell, ".json"), 4_000_000),
    )
    for name, make, count in growths:
        few, many = best_commands(3, dry_run(make(count)), dry_run(make(10 * count)))
        yield [f"{10 * count:,} {name} against {count:,}", f"{many.cpu / few.cpu:.1f} times the CPU"]


def growth_row(scratch: Scratch) -> Sequence[str]:
    commands: list[list[str | Path]] = [
        [BINARY, "batch", LABELLED.write_table(scratch.new(".csv"), count), *LABELLED.batch_options, "-o", "-"]
        for count in (100_000, 1_000_000)
    ]
    small, large = best_commands(2, *commands)
    peak = peak_megabytes(["sh", "-c", '"$@" >/dev/null', "sh", *commands[1]])
    return ["A million SVGs against 100,000", f"{large.wall / small.wall:.1f} times the time, in {peak:.0f} MB"]


def index_row(scratch: Scratch) -> Sequence[str]:
    options = ["--schema=Product", f"--index={scratch.new('.json')}", "-o", "-"]
    few, many = (LABELLED.write_table(scratch.new(".csv"), count) for count in (100_000, 1_000_000))
    small, large = best_commands(2, [BINARY, "batch", few, *options], [BINARY, "batch", many, *options])
    return ["An index of a million products against 100,000", f"{large.cpu / small.cpu:.1f} times the CPU"]


def batch_rows(scratch: Scratch) -> Iterator[Sequence[str]]:
    def archive(command: Sequence[str], suffix: str) -> Usage:
        return run([*command, "-o", scratch.new(suffix)])

    svgs = Batch(scratch, LABELLED, 20_000, [])
    tar, zipped = best_in_turn(5, *(partial(archive, svgs.command, suffix) for suffix in (".tar", ".zip")))
    rates = f"{svgs.count / zipped.wall:,.0f} a second against {svgs.count / tar.wall:,.0f}"
    yield ["SVGs in a zip against a tar", f"{rates}: **{tar.wall / zipped.wall:.2f}**"]
    yield growth_row(scratch)
    yield index_row(scratch)
    one, two, packaged = best_in_turn(
        3,
        *(
            Batch(scratch, LABELLED, 10_000, ["--scale=2", f"--jobs={jobs}"], binary)
            for jobs, binary in ((1, BINARY), (2, BINARY), (2, str(unpack_tarball(scratch))))
        ),
    )
    yield ["2x PNGs, two jobs against one", f"{times_faster(two.wall, one.wall)} times as fast"]
    yield ["2x PNGs, the tarball against the checkout", f"{times_faster(packaged.wall, two.wall)} times as fast"]
