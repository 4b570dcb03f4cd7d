"""Prints the tables behind docs/performance.md. Name some of the sections to run only those."""

import sys
from collections.abc import Callable, Iterator, Sequence

from commands import command_rows
from comparisons import comparison_rows
from images import png_rows, svg_rows
from measure import Scratch, print_table, scratch
from module import kind_rows, module_rows
from photographs import card_rows
from projects import measure_projects
from reviews import review_rows
from routes import server_rows
from tables import batch_rows, grouping_rows, job_rows, plan_rows
from templates import measure_templates

OTHERS = "Library / server"
#: Each has a title, a header and its rows.
SECTIONS: dict[str, tuple[str, list[str], Callable[[Scratch], Iterator[Sequence[str]]]]] = {
    "png": (
        "PNG: times as fast as Skia with fpng",
        ["Picture", "Small: peer, µs", "Batch", OTHERS, "Size", "Large: peer, µs", "Batch", OTHERS, "Size"],
        png_rows,
    ),
    "grouping": (
        "Grouping the reviews of 20,000 products: elapsed time, CPU and peak memory",
        ["Reviews", "DuckDB", "One job", "Two jobs", "Library", "Elapsed, times DuckDB's", "Speed-up of two jobs"],
        grouping_rows,
    ),
    "schemas": ("Finding the schema", ["Case", "Result"], plan_rows),
    "projects": ("Projects: CPU on one thread", ["Case", "Result"], measure_projects),
    "job": (
        "From an export to 20,000 summaries as 2x PNGs: seconds of CPU",
        ["Reviews", "DuckDB and Skia", "Batch", "Times as fast"],
        job_rows,
    ),
    "kinds": (
        "Each kind through each interface: µs for an image, or ms for a command",
        ["Picture", "Format", "Library", "Python", "Server", "Command"],
        kind_rows,
    ),
    "cards": (
        "Cards with a photograph: times as fast as Pillow",
        ["Card", "600 px: peer, ms", "Batch", OTHERS, "2,000 px: peer, ms", "Batch", OTHERS],
        card_rows,
    ),
    "reviews": ("Review cards", ["Case", "Result"], review_rows),
    "templates": ("Templates", ["Case", "Result"], measure_templates),
    "comparisons": ("Comparisons", ["Case", "Result"], comparison_rows),
    "svg": (
        "SVG: times as fast as copying the files",
        ["Picture", "`cp -r`, µs", "Batch", "Batch of 20,000", "Library, µs", "Server, µs", "Bytes"],
        svg_rows,
    ),
    "command": (
        "One PNG from a cold start: times as fast as rsvg-convert",
        ["Picture", "Small: peer, ms", "Checkout / tarball", "Large: peer, ms", "Checkout / tarball"],
        command_rows,
    ),
    "python": ("Python", ["Case", "Result"], module_rows),
    "server": ("Server: requests a second", ["Case", "nginx", "Ratingsmith"], server_rows),
    "batches": ("Labelled batches", ["Case", "Result"], batch_rows),
}


def main(names: Sequence[str]) -> None:
    if not set(names) <= set(SECTIONS):
        sys.exit(f"The sections are {', '.join(SECTIONS)}.")
    with scratch() as folder:
        for name in names:
            title, header, rows = SECTIONS[name]
            print_table(title, header, rows(folder))


if __name__ == "__main__":
    main(sys.argv[1:] or list(SECTIONS))
