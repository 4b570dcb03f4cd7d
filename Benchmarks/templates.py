"""Templates beside rsvg-convert, and the memory of a PDF of many pages."""

import base64
import os
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from measure import BINARY, ROOT, Scratch, Usage, best_in_turn, peak_megabytes, run, times_faster
from photographs import write_photographs
from reviews import sentences
from table_files import write_table

IMAGE_COUNT = 300
PEER_IMAGE_COUNT = 10
PAGE_COUNT = 10_000
EXAMPLES = ROOT / "Examples/templates"
#: RATINGSMITH_BENCHMARK_TEMPLATE may name another template of 1080 by 1080 pixels.
TEMPLATE = Path(os.environ.get("RATINGSMITH_BENCHMARK_TEMPLATE", EXAMPLES / "post.svg"))


def fill_for_peer(text: str, photograph: Path | None) -> str:
    """Returns the template with `text` and `photograph` added, as a script around rsvg-convert would write it."""
    elements = [
        f'<text x="160" y="{570 + 50 * index}" font-family="Inter" font-size="38">{line}</text>'
        for index, line in enumerate(["★★★★☆", *textwrap.wrap(text, 40)])
    ]
    if photograph is not None:
        data = base64.b64encode(photograph.read_bytes()).decode()
        elements.append(f'<image x="390" y="100" width="300" height="300" href="data:image/jpeg;base64,{data}"/>')
    return TEMPLATE.read_text().replace("</svg>", "".join(elements) + "</svg>")


def compare_with_rsvg_convert(scratch: Scratch, photographs: Path | None) -> str:
    texts = sentences(30)
    rows = ((index, index % 5 + 1, f"Writer {index}", text) for index, text in enumerate(texts, 1))
    table = write_table(scratch.new(".csv"), ("review_id", "rating", "author", "body"), rows)
    options = [f"--template={TEMPLATE}", *([f"--image={photographs}/{{review_id}}.jpg"] if photographs else [])]
    sources = [scratch.new(".svg") for _ in range(PEER_IMAGE_COUNT)]
    for index, source in enumerate(sources):
        source.write_text(fill_for_peer(texts[index], photographs / f"{index + 1}.jpg" if photographs else None))

    def run_peer() -> Usage:
        usages = [run(["rsvg-convert", source, "-o", source.with_suffix(".png")]) for source in sources]
        return Usage(sum(usage.wall for usage in usages), sum(usage.cpu for usage in usages))

    batch: list[str | Path] = [BINARY, "batch", table, "--kind=review", "--format=png", "--jobs=1", *options]
    ours, peer = best_in_turn(3, lambda: run([*batch, "-o", scratch.new()]), run_peer)
    seconds, peer_seconds = ours.cpu / IMAGE_COUNT, peer.cpu / PEER_IMAGE_COUNT
    return f"{1e3 * seconds:.1f} ms against {1e3 * peer_seconds:.0f}: **{times_faster(seconds, peer_seconds)}**"


def measure_document(scratch: Scratch, page_count: int) -> str:
    rows = ((index, f"Product {index}", index % 41 / 10 + 1, index) for index in range(page_count))
    table = write_table(scratch.new(".csv"), ("sku", "title", "rating", "count"), rows)
    output = scratch.new(".pdf")
    options = [f"--template={EXAMPLES}/table-card.svg", "--show-count", "--qr=https://shop.example/review?sku={sku}"]
    command: list[str | Path] = [BINARY, "batch", table, "--kind=card", *options, "-o", output]
    elapsed = run(command).wall
    return f"{elapsed:.1f} s and {peak_megabytes(command):.0f} MB, for a file of {output.stat().st_size / 1e6:.0f} MB"


def measure_templates(scratch: Scratch) -> Iterator[Sequence[str]]:
    yield ["Reviews as 1080×1080 PNGs, against rsvg-convert", compare_with_rsvg_convert(scratch, None)]
    photographs = write_photographs(scratch.new(), 600, IMAGE_COUNT)
    yield ["The same, each with a photograph of 600 pixels", compare_with_rsvg_convert(scratch, photographs)]
    for page_count in (PAGE_COUNT // 10, PAGE_COUNT):
        yield [f"A PDF of {page_count:,} A6 pages with QR codes", measure_document(scratch, page_count)]
