from pathlib import Path

import pytest

from support import ICONS, difference, pixels, run, text


def png(arguments):
    return run(f"{arguments} --format png --scale 2").stdout


@pytest.mark.parametrize(
    "arguments",
    [
        "4.3",
        "2.5 --style cutout",
        "badge 4.3 --count 1234",
        "badge 4 --style social --label 📦",
        "stepper 5 --title Quantity",
        f"2.4 --on-icon {ICONS}/marble.svg",
        f"2.4 --on-icon {ICONS}/diamond.png",
    ],
)
def test_looks_the_same_inlined_and_as_an_image(show, arguments):
    run(f"{arguments} -o a.svg")
    page = show(
        f'<img src="a.svg"><br><base href="http://127.0.0.1:9/x/">{Path("a.svg").read_text()}', device_scale_factor=2
    )
    assert difference(page.locator("img").screenshot(), png(arguments)) < 2.5
    assert difference(page.locator("body > svg").screenshot(), png(arguments)) < 2.5


def test_inlined_images_do_not_disturb_each_other(show):
    cases = [
        "1.5 --show-value --count 11",
        "4.5 --show-value --count 44",
        f"2.5 --on-icon {ICONS}/flame.svg",
        f"3.5 --on-icon {ICONS}/marble.svg",
    ]
    page = show(f"<div hidden>{text(cases[0])}</div>" + "<br>".join(map(text, cases)), device_scale_factor=2)
    for image, arguments in zip(page.locator("body > svg").all(), cases, strict=True):
        assert difference(image.screenshot(), png(arguments)) < 2.5


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_auto_follows_the_colour_scheme(show, scheme):
    look = f"3 --style editable --show-score --on-icon {ICONS}/diamond.svg"
    page = show(text(f"{look} --appearance auto"), color_scheme=scheme, device_scale_factor=2)
    assert difference(page.locator("body > svg").screenshot(), png(f"{look} --appearance {scheme}")) < 2


@pytest.mark.parametrize("zoom", [1, 1.1, 1.25])
def test_no_seam_shows(show, zoom):
    page = show(
        text("2.43 --style tiles --spacing 0 --on-color black --off-color black --plate-color black"),
        device_scale_factor=zoom,
    )
    assert pixels(page.locator("svg").screenshot())[3:-3, 3:-3].max() <= 6


@pytest.mark.parametrize("style", ["display:none", "visibility:hidden"])
@pytest.mark.parametrize("icon", ["flame.svg", "flame.png"])
def test_a_hidden_copy_does_not_change_a_split_icon(show, style, icon):
    arguments = f"2.4 --on-icon {ICONS}/{icon}"
    page = show(f'<div style="{style}">{text(arguments)}</div>{text(arguments)}', device_scale_factor=2)
    assert difference(page.locator("body > svg").screenshot(), png(arguments)) < 2.5
