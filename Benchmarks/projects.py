"""What a project's rebuild costs, and how a build compares with DuckDB and Skia and grows with its size."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import peers
from cases import ICON, LABELLED
from measure import BINARY, Scratch, run, times_faster
from photographs import PHOTOGRAPH_COUNT, write_photographs
from table_files import write_table
from tables import DUCKDB, REVIEW_HEADER, reviews

Options = dict[str, Any]
RETINA_PNG: Options = {"format": "png", "scale": 2}
LABELLED_STARS: Options = {"show-value": True, "show-count": True}


def write_project(scratch: Scratch, source: Options, outputs: dict[str, Options], **top_level: object) -> Path:
    """Writes a project in a new directory, as JSON, which is also YAML."""
    path = scratch.new() / "ratingsmith.yaml"
    path.parent.mkdir()
    project = {"output": "out", "jobs": 1, "inputs": {"shop": source}, "outputs": outputs, **top_level}
    path.write_text(json.dumps(project, default=str))
    return path


def measure_build(project: Path) -> float:
    """Returns the seconds of CPU."""
    return run([BINARY, "build", "--project", project]).cpu


def measure_rebuilds(scratch: Scratch) -> Iterator[Sequence[str]]:
    cases = {"20,000 labelled 2x PNGs": (20_000, LABELLED_STARS | RETINA_PNG)}
    for side in (600, 2000):
        photographs = write_photographs(
            scratch.new(), side, 10 * PHOTOGRAPH_COUNT if side == 600 else 3 * PHOTOGRAPH_COUNT
        )
        count = len(list(photographs.iterdir()))
        card = {"kind": "card", "image": f"{photographs}/{{id}}.jpg", "title": "Product {id}", "format": "jpeg"}
        cases[f"{count:,} JPEG cards with photographs of {side:,} px"] = (count, card | {"show-count": True})
    for name, (count, options) in cases.items():
        table = LABELLED.write_table(scratch.new(".csv"), count)
        projects = [write_project(scratch, {"from": table}, {"images": options}) for _ in range(3)]
        first, again = (min(map(measure_build, projects)) for _ in range(2))
        yield [f"An unchanged rebuild of {name}", f"{again:.2f} s, **{again / first:.0%}** of the first"]


def measure_job(scratch: Scratch) -> Sequence[str]:
    """The peer's CPU is DuckDB's for the grouping and then Skia's for the same images."""
    table = write_table(scratch.new(".csv"), REVIEW_HEADER, reviews(300_000))
    outputs = {"labelled": LABELLED_STARS, "summary": {"kind": "summary"}, "panel": {"kind": "badge", "style": "panel"}}
    projects = [write_project(scratch, {"from": table}, outputs, index="index.json", **RETINA_PNG) for _ in range(2)]
    ours = min(map(measure_build, projects))
    products = json.loads(projects[0].with_name("index.json").read_text())["products"]
    theirs = run([sys.executable, "-c", DUCKDB, table]).cpu
    for output in outputs:
        images = [product["images"][output][0] | {"name": name} for name, product in products.items()]
        theirs += len(images) * peers.cpu_per_image(output, images, 2, ICON, scratch.new())
    return [
        "From 300,000 reviews to 60,000 stars, summaries and panels as 2x PNGs, with an index",
        f"{ours:.1f} s, **{times_faster(ours, theirs)}** times as fast as DuckDB and Skia",
    ]


def measure_growth(scratch: Scratch) -> Iterator[Sequence[str]]:
    def write_products(count: int) -> Path:
        source = {"from": LABELLED.write_table(scratch.new(".csv"), count)}
        return write_project(scratch, source, {"stars": LABELLED_STARS}, index="index.json")

    def write_outputs(count: int) -> Path:
        outputs = {f"size-{number}": LABELLED_STARS | {"item-size": 10 + number} for number in range(count)}
        return write_project(
            scratch, {"from": LABELLED.write_table(scratch.new(".csv"), 1000)}, outputs, index="index.json"
        )

    def write_join(count: int) -> Path:
        rows = [(f"p{number}", f"Product {number}", f"brand-{number % 10}") for number in range(count)]
        catalogue = write_table(scratch.new(".csv"), ["handle", "title", "vendor"], iter(rows))
        votes = ((number, f"p{number % count}", 1 + number % 5) for number in range(10 * count))
        source = {"from": write_table(scratch.new(".csv"), ["review_id", "handle", "rating"], votes), "join": catalogue}
        return write_project(scratch, source, {"brands": {"group-by": "{vendor}"}})

    for name, write, count in (
        ("products", write_products, 10_000),
        ("outputs", write_outputs, 10),
        ("joined products", write_join, 20_000),
    ):
        few, many = (min(measure_build(write(size)) for _ in range(2)) for size in (count, 10 * count))
        yield [f"{10 * count:,} {name} against {count:,}", f"{many / few:.1f} times the CPU"]


def measure_projects(scratch: Scratch) -> Iterator[Sequence[str]]:
    yield from measure_rebuilds(scratch)
    yield measure_job(scratch)
    yield from measure_growth(scratch)
