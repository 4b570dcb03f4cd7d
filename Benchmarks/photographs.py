"""Cards as JPEG and WebP, beside Pillow's work on their photographs alone."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy
from PIL import Image

from cases import CARD
from interfaces import Batch, library_seconds
from measure import Scratch, best_in_turn, timed, times_faster
from serving import rate, ratingsmith_server

PHOTOGRAPH_COUNT = 100
#: The width of the photograph on a card of 1200 by 630, for each style.
FRAME_WIDTHS = {"split": 480, "overlay": 1200}


def write_photographs(folder: Path, side: int, count: int = PHOTOGRAPH_COUNT) -> Path:
    """Broad patches of colour with finer grain over them, which compress about as photographs do."""
    folder.mkdir()
    generator = numpy.random.default_rng()
    for number in range(1, count + 1):
        layers = [
            Image.fromarray(generator.integers(0, 256, (cells, cells, 3), dtype=numpy.uint8)).resize((side, side))
            for cells in (12, side // 4)
        ]
        Image.blend(layers[0], layers[1], 0.12).save(folder / f"{number}.jpg", quality=85)
    return folder


def draw_with_pillow(photographs: Path, width: int, output: Path) -> None:
    """Puts each photograph on a card, in a frame of this width, with no text or stars.

    A JPEG keeps its colour at full resolution, as ours does.
    """
    for path in photographs.iterdir():
        image = Image.open(path)
        image.draft("RGB", (max(width, 630),) * 2)
        scale = image.width / max(width, 630)
        left, top = (image.width - width * scale) / 2, (image.height - 630 * scale) / 2
        part = image.resize(
            (width, 630), Image.Resampling.BILINEAR, (left, top, image.width - left, image.height - top)
        )
        card = Image.new("RGB", (1200, 630), "white")
        card.paste(part)
        card.save(output, quality=85, subsampling=0)


def card_cells(scratch: Scratch, photographs: Path, style: str, extension: str) -> list[str]:
    case = replace(CARD, name=style, settings=(*CARD.settings, f"style={style}", "width=1200", "height=630"))
    batch = Batch(
        scratch, case, PHOTOGRAPH_COUNT, [f"--image={photographs}/{{id}}.jpg", f"--format={extension}", "--jobs=1"]
    )
    output = scratch.new(f".{extension}")
    ours, pillow = best_in_turn(
        3, batch, lambda: timed(lambda: draw_with_pillow(photographs, FRAME_WIDTHS[style], output))
    )
    peer = pillow.cpu / PHOTOGRAPH_COUNT
    with ratingsmith_server(photographs) as server:
        served = 1 / rate(server.port, case.url(extension) + "&image=%d.jpg", seconds=3, connections=4)
    others = (library_seconds(case, extension, 1, PHOTOGRAPH_COUNT, photographs), served)
    return [
        f"{peer * 1e3:.1f}",
        f"**{times_faster(ours.cpu, pillow.cpu)}**",
        " / ".join(times_faster(seconds, peer) for seconds in others),
    ]


def card_rows(scratch: Scratch) -> Iterator[Sequence[str]]:
    folders = [write_photographs(scratch.new(), side) for side in (600, 2000)]
    for extension, name in (("jpeg", "JPEG"), ("webp", "WebP")):
        for style in FRAME_WIDTHS:
            cells = (cell for folder in folders for cell in card_cells(scratch, folder, style, extension))
            yield [f"{style}, {name}", *cells]
