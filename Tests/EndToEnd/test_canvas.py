"""Inline SVG and sized controls in Chromium, and images of one width in batches and kits."""

from pathlib import Path

import pytest
from PIL import Image

from support import manifest, pixels, run, text


def rows_with(image, color):
    return (abs(image - color).max(axis=2) < 40).any(axis=1).nonzero()[0]


@pytest.mark.parametrize("size", [14, 32])
def test_an_inline_rating_follows_its_paragraph(show, size):
    rating = text("3.5 --inline --label HEH --font-weight 900")
    style = f"font:900 {size}px/2 Inter;color:#00f;--rating-on:#f00;--rating-off:#0f0"
    page = show(f'<p style="{style}"><span style="color:#000">HEH</span> {rating}</p>', device_scale_factor=4)
    image = pixels(page.locator("p").screenshot())
    words, label, on, off = (rows_with(image, color) for color in ((0, 0, 0), (0, 0, 255), (255, 0, 0), (0, 255, 0)))
    # The label's capitals start and end within a CSS pixel of the paragraph's.
    assert abs(label[0] - words[0]) <= 4 and abs(label[-1] - words[-1]) <= 4
    assert abs((on[0] + on[-1]) - (words[0] + words[-1])) / 2 <= 4 + size / 4
    assert 0.8 < len(on) / 4 / size < 1.1 and abs(len(off) - len(on)) <= 2
    assert page.locator("p").bounding_box()["height"] == 2 * size


def test_an_inline_rating_keeps_its_own_colors_by_default(show):
    page = show(f"<p style='line-height:2'>{text('3 --inline --on-color f0f')}</p>")
    assert len(rows_with(pixels(page.locator("p").screenshot()), (255, 0, 255))) > 8


@pytest.mark.parametrize("width", [86, 300])
def test_a_sized_control_is_clicked_where_it_is_drawn(show, width):
    control = text(f"1 --style editable --width {width} --height 40 --align end --background eee --format html")
    page = show(f"<form>{control}</form>")
    box = page.locator("form > span").bounding_box()
    assert (box["width"], box["height"]) == (width, 40)
    page.mouse.click(box["x"] + width - 5, box["y"] + 20)
    assert page.evaluate("new FormData(document.forms[0]).get('rating')") == "5"


def test_width_max_gives_every_shard_one_width():
    Path("t.csv").write_text("id,rating,count\na,4.5,1\nb,3,1234567\nd,,\n")
    run("batch t.csv --show-count -o natural")
    widest = max(image["width"] for image in manifest("natural")["images"])
    for shard in (1, 2):
        run(f"batch t.csv --show-count --width max --format png --shard {shard}/2 -o out")
    assert [Image.open(file).width for file in Path("out").glob("*.png")] == [widest] * 3


def test_width_max_in_a_kit():
    run("kit --show-score --width max -o out")
    assert len({Image.open(file).width for file in Path("out").glob("rating-*@2x.png")}) == 1


def test_a_kit_from_one_star_has_no_zero():
    run("kit --min 1 --step 1 -o out")
    assert sorted(file.stem for file in Path("out").glob("rating-*.svg")) == [f"rating-{n}" for n in range(1, 6)]
