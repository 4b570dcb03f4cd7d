"""Every kind's SVG agrees with its PNG in Inkscape, librsvg and Chromium."""

import subprocess
from pathlib import Path

import numpy
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from support import ICONS, pixels, run

SCALE = 2
CASES = {
    "rating": "4.3 --show-value --count 1111",
    "cutout": "2.5 --style cutout",
    "adaptive": "3 --style editable --show-score --appearance auto",
    "color-icon": f"2.4 --on-icon {ICONS}/marble.svg",
    "layered-icon": f"2.4 --on-icon {ICONS}/layers.svg",
    "tinted-icon": f"2.4 --on-icon {ICONS}/diamond.svg",
    "masked-icon": f"2.4 --on-icon {ICONS}/diamond.png",
    "bitmap-icon": f"2.4 --on-icon {ICONS}/flame.png",
    "badge": f"badge 4.3 --count 1111 --logo {ICONS}/diamond.svg",
    "emoji": "badge 4 --style social --label 📦",
    "stepper": "stepper 5 --title 'Added items'",
    "summary": "summary --distribution 5:113,4:51,3:16,2:3,1:10",
    "comparison": f"comparison --entry Store:4.7:1280 --entry Critics:83/100 --entry-logo Store:{ICONS}/flame.svg",
    "card": "card 4.3 --title 'Kettle settles' --image photo.jpg --width 480",
    "overlay": "card 4.3 --style overlay --image photo.jpg --width 400",
    "review": "review 5 --text 'Better coffee' --author Tom --verified --image photo.jpg --width 480",
}


@pytest.fixture(scope="module")
def directory(tmp_path_factory):
    """Holds NAME.svg, NAME-expected.png, and NAME.png from Inkscape, for each case. Inkscape starts only once."""
    path = tmp_path_factory.mktemp("renderers")
    # An SVG holds a photograph at scale 1, so this one has no detail that only the PNG could show.
    gradient = Image.linear_gradient("L")
    photograph = Image.merge("RGB", [gradient, gradient.rotate(90), Image.radial_gradient("L")])
    photograph.resize((800, 600)).save(path / "photo.jpg")
    for name, arguments in CASES.items():
        run(f"{arguments} -o {name}.svg", cwd=path)
        run(f"{arguments} --scale {SCALE} -o {name}-expected.png", cwd=path)
    command = ["inkscape", "--export-type=png", f"--export-dpi={96 * SCALE}", *(f"{name}.svg" for name in CASES)]
    subprocess.run(command, cwd=path, check=True, timeout=300)
    return path


def assert_same_image(actual_png, expected_path):
    """Compares means over 6x6 pixels. Antialiasing hardly changes those, and one missing glyph does."""
    actual = pixels(actual_png)
    expected = pixels(expected_path.read_bytes())
    assert actual.shape == expected.shape
    local_error = numpy.abs(sliding_window_view(actual - expected, (6, 6), axis=(0, 1)).mean(axis=(3, 4))).max()
    assert local_error < 30


def test_every_kind_has_a_case():
    kinds = run("manual python").stdout.decode().split("\ndef ")
    image_kinds = {kind.partition("(")[0] for kind in kinds if "value: _Text" in kind and "-> Image" in kind}
    assert image_kinds and image_kinds <= set(CASES)


@pytest.mark.parametrize("name", CASES)
def test_inkscape(directory, name):
    assert_same_image((directory / f"{name}.png").read_bytes(), directory / f"{name}-expected.png")


@pytest.mark.parametrize("name", CASES)
def test_librsvg(directory, name):
    png = subprocess.check_output(["rsvg-convert", f"--zoom={SCALE}", directory / f"{name}.svg"])
    assert_same_image(png, directory / f"{name}-expected.png")


@pytest.mark.parametrize("name", CASES)
def test_chromium_as_an_image_and_inlined(directory, name, show):
    svg = (directory / f"{name}.svg").read_text()
    Path("image.svg").write_text(svg)
    page = show(f'<img src="image.svg"><br>{svg}', device_scale_factor=SCALE)
    for selector in ("img", "body > svg"):
        assert_same_image(page.locator(selector).screenshot(), directory / f"{name}-expected.png")
