import json
import re
import subprocess
from pathlib import Path

import numpy
import pytest
from PIL import Image

from support import contents, pixels, run, text

NAMES = [f"rating-{half // 2}{'_5' * (half % 2)}" for half in range(11)]


def sprite_page(show, names, **options):
    spans = "".join(f'<p><span class="rating {name}"></span></p>' for name in names)
    page = show(
        f'<link rel="stylesheet" href="kit/sprite.css"><style>p{{margin:0;height:40px}}</style>{spans}', **options
    )
    page.wait_for_load_state("networkidle")
    return page


@pytest.mark.parametrize(("scale", "suffix"), [(1, ""), (2, "@2x")])
def test_each_sprite_equals_its_single_image(show, scale, suffix):
    run("kit -o kit --show-value")
    page = sprite_page(show, NAMES, device_scale_factor=scale)
    for name in NAMES:
        single = Path(f"kit/{name}{suffix}.png").read_bytes()
        assert numpy.abs(pixels(page.locator(f".{name}").screenshot()) - pixels(single)).max() <= 6
    assert Path("kit/rating-3_5.svg").read_text() == text("3.5 --show-value")


@pytest.mark.parametrize("zoom", [1.1, 1.25])
def test_no_neighbour_bleeds_in(show, zoom):
    run("kit -o kit --style tiles --score-colors 0:blue;3.5:red;4:blue --off-color red")
    image = pixels(sprite_page(show, ["rating-3_5"], device_scale_factor=zoom).screenshot())
    assert (image[..., 0] - image[..., 2]).max() > 200 and (image[..., 2] - image[..., 0]).max() <= 2


def test_symbols_draw_the_single_images(show):
    run("kit -o kit --style editable")
    use = '<svg id="use" width="172" height="28"><use href="#rating-2_5"/></svg>'
    page = show(use + Path("kit/sprite.svg").read_text(), device_scale_factor=2)
    assert (
        numpy.abs(pixels(page.locator("#use").screenshot()) - pixels(Path("kit/rating-2_5@2x.png").read_bytes())).mean()
        < 2
    )


def test_xcode_catalogue():
    run("kit --for xcode --style accented -o kit")
    catalogue = Path("kit/Rating.xcassets")
    assert json.loads((catalogue / "Contents.json").read_text())["info"]["version"] == 1
    assert sorted(path.stem for path in catalogue.glob("*.imageset")) == sorted(NAMES)
    folder = catalogue / "rating-3_5.imageset"
    images = json.loads((folder / "Contents.json").read_text())["images"]
    assert [image["scale"] for image in images] == ["1x", "2x", "3x"] * 2
    assert [image.get("appearances") for image in images] == [None] * 3 + [
        [{"appearance": "luminosity", "value": "dark"}]
    ] * 3
    for image in images:
        options = f"--scale {image['scale']} --appearance {'dark' if 'appearances' in image else 'light'}"
        assert image["idiom"] == "universal"
        assert (folder / image["filename"]).read_bytes() == run(f"3.5 --style accented --format png {options}").stdout


def test_android_resources():
    run("kit --for android --min -1 --max 1 --step 0.75 -o kit")
    names = contents("kit")
    assert len(names) == 20 and all(
        re.fullmatch(r"drawable-(m|x{0,3}h)dpi/[a-z][a-z0-9_]*\.png", name) for name in names
    )
    assert Image.open("kit/drawable-hdpi/rating_minus_0_25.png").size == (78, 36)


def test_a_sprite_is_printed(show):
    run("kit -o kit --on-color red")
    pdf = sprite_page(show, ["rating-5"]).pdf(print_background=False)
    image = pixels(subprocess.run(["pdftoppm", "-png", "-"], input=pdf, capture_output=True, check=True).stdout)
    assert (image[..., 0] - image[..., 2]).max() > 200
