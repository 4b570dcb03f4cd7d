"""Every picture as PNG beside Skia with fpng and oxipng, and as SVG beside cp."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import oxipng

import peers
from cases import CASES, ICON, SUMMARY, Case
from interfaces import Batch, images_in, library_seconds, server_seconds
from measure import Scratch, Usage, best_in_turn, run, times_faster
from serving import ratingsmith_server


def size_ratio(images: Sequence[dict[str, Any]], ours: Path, theirs: Path) -> float:
    optimised = (oxipng.optimize_from_memory((theirs / f"{image['name']}.png").read_bytes()) for image in images)
    return float(sum((ours / image["files"][0]).stat().st_size for image in images) / sum(map(len, optimised)))


def png_cells(scratch: Scratch, port: int, case: Case, scale: int) -> list[str]:
    icon = scratch.new(".png")
    run(["rsvg-convert", "-w", str(24 * scale), "-o", icon, ICON])
    is_small = scale == case.scales[0]
    batch = Batch(scratch, case, case.count(scale), [f"--scale={scale}", "--format=png", "--jobs=1"])
    ours, theirs = [], []
    for _ in range(3):
        ours.append(batch().cpu / batch.count)
        # A file costs more to add to a full folder, so the peer writes as many wherever that would show.
        images, folder = (
            images_in(batch.folder)[: batch.count if is_small else max(3, batch.count // 10)],
            scratch.new(),
        )
        theirs.append(peers.cpu_per_image(case.name, images, scale, icon, folder))
    peer = min(theirs)
    others = (library_seconds(case, "png", scale, batch.count), server_seconds(port, case, "png", scale))
    return [
        f"{peer * 1e6:,.0f}",
        f"**{times_faster(min(ours), peer)}**",
        " / ".join(times_faster(seconds, peer) for seconds in others),
        f"{size_ratio(images[: 30 if is_small and case.weight < 10 else 3], batch.folder, folder):.2f}",
    ]


def png_rows(scratch: Scratch) -> Iterator[Sequence[str]]:
    with ratingsmith_server(ICON.parent) as server:
        for case in CASES:
            yield [case.name, *(cell for scale in case.scales for cell in png_cells(scratch, server.port, case, scale))]


def beside_copying(scratch: Scratch, batch: Batch) -> list[Usage]:
    return best_in_turn(3, batch, lambda: run(["cp", "-r", batch.folder, scratch.new()]))


def svg_cells(scratch: Scratch, port: int, case: Case) -> list[str]:
    batch = Batch(scratch, case, case.count(None), ["--format=svg"])
    ours, copy = beside_copying(scratch, batch)
    # Without a count there are too few different pictures for a large batch.
    is_varied = case is SUMMARY or "show-count" in case.settings
    large = beside_copying(scratch, Batch(scratch, case, 20_000, ["--format=svg"])) if is_varied else None
    times = (library_seconds(case, "svg", 1, batch.count), server_seconds(port, case, "svg", 1))
    return [
        f"{copy.wall / batch.count * 1e6:,.0f}",
        f"**{times_faster(ours.wall, copy.wall)}** for {batch.count:,}",
        f"**{times_faster(large[0].wall, large[1].wall)}**" if large else "–",
        *("–" if seconds is None else f"{seconds * 1e6:,.0f}" for seconds in times),
        f"{sum(path.stat().st_size for path in batch.folder.glob('*.svg')) / batch.count:,.0f}",
    ]


def svg_rows(scratch: Scratch) -> Iterator[Sequence[str]]:
    with ratingsmith_server(ICON.parent) as server:
        for case in CASES:
            yield [case.name, *svg_cells(scratch, server.port, case)]
