"""Comparisons beside Skia with fpng, and how their cost grows with their entries."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import peers
from cases import ICON
from interfaces import images_in
from measure import BINARY, Scratch, run, times_faster
from table_files import write_table


def draw(scratch: Scratch, entry_count: int, image_count: int, scale: int) -> tuple[float, Path]:
    """Returns the CPU for each image, and the folder."""
    header = [f"{part}{entry}" for entry in range(entry_count) for part in "vc"]
    rows = (
        [cell for _ in range(entry_count) for cell in (random.randint(100, 499) / 100, random.randint(2, 99_999))]
        for _ in range(image_count)
    )
    table = write_table(scratch.new(".csv"), header, rows)
    entries = [f"--entry=Store {entry}:{{v{entry}}}:{{c{entry}}}" for entry in range(entry_count)]
    options = ["--kind=comparison", *entries, "--format=png", f"--scale={scale}", "--jobs=1"]
    folders = [scratch.new() for _ in range(3)]
    return min(run([BINARY, "batch", table, *options, "-o", folder]).cpu for folder in folders) / image_count, folders[
        0
    ]


def comparison_rows(scratch: Scratch) -> Iterator[Sequence[str]]:
    for scale, image_count in ((2, 2000), (16, 100)):
        ours, folder = draw(scratch, 3, image_count, scale)
        images = images_in(folder)
        peer = min(peers.cpu_per_image("comparison", images, scale, ICON, scratch.new()) for _ in range(3))
        yield [f"Three entries at {scale}x, against Skia with fpng", f"**{times_faster(ours, peer)}**"]
    few, many = (draw(scratch, count, 300, 2)[0] for count in (10, 100))
    yield ["100 entries against 10", f"{many / few:.1f} times the CPU"]
