"""Turns PDFs into pixels with Poppler, and compares them with the PNGs of the same arguments."""

import io
import subprocess

import numpy
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from support import ICONS, ROOT, pixels, run

SCALE = 2
# Poppler smooths edges coarsely, so it draws this many times larger and the result is averaged down.
OVERSAMPLING = 8

GOLDEN_CASES = {
    f"{path.parent.name}/{name}": arguments.strip()
    for path in sorted((ROOT / "Fixtures/Golden").glob("*/cases.txt"))
    for name, arguments in (line.split(":", 1) for line in path.read_text().splitlines() if line)
}


def output(case, *extra):
    """In a golden case, an option's value runs up to the next ` --`, and so may hold spaces or be empty."""
    head, *options = case.split(" --")
    flags = ["--{}={}".format(*option.partition(" ")[::2]) for option in options]
    return run([*head.split(), *flags, *extra], cwd=ICONS).stdout


def png_pixels(case):
    return pixels(output(case, "--format=png", f"--scale={SCALE}"))


def pdf_pixels(case):
    resolution = ["-r", str(96 * SCALE * OVERSAMPLING)]
    # pdftoppm shifts a bitmap that it enlarges by up to one of the bitmap's pixels. pdftocairo does not.
    has_bitmap = "--image " in case or ".png" in case
    command = (
        ["pdftocairo", "-png", "-singlefile", *resolution, "-", "-"] if has_bitmap else ["pdftoppm", *resolution, "-"]
    )
    result = subprocess.run(command, input=output(case, "--format=pdf"), capture_output=True, check=True)
    assert not result.stderr
    page = Image.open(io.BytesIO(result.stdout))
    # Like the PNG, the page is rounded up to whole pixels.
    canvas = Image.new("RGB", [-(-side // OVERSAMPLING) * OVERSAMPLING for side in page.size], "white")
    canvas.paste(page)
    return numpy.asarray(canvas.reduce(OVERSAMPLING), dtype=int)


def patches(image):
    """Every square of 3 by 3 pixels. The last two axes run over one square."""
    return sliding_window_view(image, (3, 3), axis=(0, 1))


def mismatches(pdf_case, png_case):
    """The ways in which the PDF of one case differs from the PNG of another. Limits are in levels out of 255."""
    pdf, png = pdf_pixels(pdf_case), png_pixels(png_case)
    if pdf.shape != png.shape:
        return {"size"}
    # Poppler and Cairo resample a bitmap icon differently, and round a badge's translucent gloss differently.
    shape_limit = 30 if ".png" in png_case else 12
    color_limit = 3 if png_case.startswith("badge") else 1
    # The two shade single edge pixels differently, but must put the same amount of ink in each small square.
    shape_error = numpy.abs(patches(pdf - png).mean(axis=(3, 4))).max()
    is_flat = numpy.ptp(patches(png), axis=(3, 4)).max(axis=2) == 0
    color_error = numpy.abs(pdf - png)[1:-1, 1:-1][is_flat].max()
    return {
        name for name, fails in [("shape", shape_error > shape_limit), ("color", color_error > color_limit)] if fails
    }


def test_every_golden_case_is_found():
    areas = (ROOT / "Fixtures/Golden").iterdir()
    references = {f"{area.name}/{path.stem}" for area in areas for path in area.rglob("*.png")}
    assert references and set(GOLDEN_CASES) == references


@pytest.mark.parametrize("name", [name for name, case in GOLDEN_CASES.items() if "--image " not in case])
def test_pdf_shows_the_same_as_png(name):
    assert mismatches(GOLDEN_CASES[name], GOLDEN_CASES[name]) == set()


@pytest.mark.parametrize("name", [name for name, case in GOLDEN_CASES.items() if "--image " in case])
def test_pdf_shows_a_photograph_where_png_does(name):
    """Poppler and Cairo resample the photograph differently."""
    error = patches(pdf_pixels(GOLDEN_CASES[name]) - png_pixels(GOLDEN_CASES[name])).mean(axis=(3, 4))
    assert numpy.abs(error).mean() < 0.5 and numpy.abs(error).max() < 65


@pytest.mark.parametrize(
    ("case", "other", "mismatch"),
    [
        ("3.6", "3.62", "shape"),
        ("2.4 --on-icon flame.png", "2.45 --on-icon flame.png", "shape"),
        ("badge 4.3 --count 1234", "badge 4.3 --count 1334", "shape"),
        ("stepper 5 --font DejaVu Sans", "stepper 6 --font DejaVu Sans", "shape"),
        ("3.6 --on-color f5a300", "3.6 --on-color f5a500", "color"),
        ("badge 4.3 --color 1b7f2a", "badge 4.3 --color 1b872a", "color"),
        ("3.6 --item-size 24", "3.6 --item-size 24.2", "size"),
    ],
)
def test_a_slightly_different_image_fails_the_comparison(case, other, mismatch):
    assert mismatches(case, case) == set()
    assert mismatch in mismatches(case, other)
