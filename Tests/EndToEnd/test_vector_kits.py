import json
import re
import subprocess
from pathlib import Path
from uuid import uuid4
from xml.etree import ElementTree

import pytest
from PIL import Image

from support import ICONS, contents, difference, error, run

ANDROID = "{http://schemas.android.com/apk/res/android}"
STYLES = "classic editable editable-disabled standard accented cutout simple tiles".split()


def tool(*arguments, **options):
    result = subprocess.run(arguments, capture_output=True, check=True, **options)
    assert not result.stderr
    return result.stdout


def css(color):
    return f"#{color[3:]}{color[1:3]}" if color else "none"


def svg_elements(parent):
    """The children of a VectorDrawable or of one of its groups as SVG, with the same path data."""
    body = closing = ""
    for element in parent:
        own = {name.removeprefix(ANDROID): value for name, value in element.items()}
        data, name = own.get("pathData", ""), uuid4().hex
        assert not re.search(r"(?<!\d)\.|e", data)
        if element.tag == "group":
            scale = f"{own.get('scaleX', 1)} 0 0 {own.get('scaleY', 1)}"
            body += f'<g transform="matrix({scale} {own.get("translateX", 0)} {own.get("translateY", 0)})">'
            body += f"{svg_elements(element)}</g>"
        elif element.tag == "clip-path":
            body += f'<clipPath id="{name}"><path d="{data}"/></clipPath><g clip-path="url(#{name})">'
            closing += "</g>"
        elif (gradient := element.find("*/gradient")) is not None:
            ends = f'x2="0" y1="{gradient.get(ANDROID + "startY")}" y2="{gradient.get(ANDROID + "endY")}"'
            body += f'<linearGradient id="{name}" gradientUnits="userSpaceOnUse" {ends}>'
            for stop in gradient:
                body += (
                    f'<stop offset="{stop.get(ANDROID + "offset")}" stop-color="{css(stop.get(ANDROID + "color"))}"/>'
                )
            body += f'</linearGradient><path d="{data}" fill="url(#{name})"/>'
        else:
            body += f'<path d="{data}" fill="{css(own.get("fillColor"))}" stroke="{css(own.get("strokeColor"))}" '
            body += f'fill-rule="{own.get("fillType", "nonzero").lower()}" stroke-width="{own.get("strokeWidth", 0)}"/>'
    return body + closing


def as_svg(drawable):
    vector = ElementTree.parse(drawable).getroot()
    size = f'width="{vector.get(ANDROID + "viewportWidth")}" height="{vector.get(ANDROID + "viewportHeight")}"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{svg_elements(vector)}</svg>'.encode()


def differs_from(png, svg):
    return difference(tool("rsvg-convert", "--zoom", "4", input=svg), png)


@pytest.fixture(autouse=True)
def icons(in_empty_folder):
    for name in ("picture.jpg", "picture.png"):
        Image.new("RGB", (40, 40), "red").save(name)
    for name, body in {
        "ring": '<path d="M0 0h24v24H0zM6 6h12v12H6z" fill-rule="evenodd"/>',
        "flag": '<path d="M0 0h30v9H0z" fill="red"/><circle cx="12" cy="17" r="5" fill="none" stroke="blue"/>',
        "fade": '<linearGradient id="a"><stop/><stop offset="1" stop-color="red"/></linearGradient>'
        '<circle cx="12" cy="12" r="9" fill="url(#a)"/>',
    }.items():
        Path(f"{name}.svg").write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">{body}</svg>')


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        *(("rating", f"--style {style} --show-value") for style in STYLES),
        ("rating", "--shape heart --off outline --background 246 --background-radius 6 --padding 4"),
        ("rating", "--on-icon ring.svg"),
        ("rating", "--on-icon flag.svg"),
        ("badge", "--style plastic"),
        ("summary", ""),
        ("card", "--title Kettle --width 400 --height 210"),
    ],
)
def test_android_drawables_link_and_match_the_png(kind, options):
    kit = f"kit --for android --kind {kind} {options} --appearance auto --step 2.5"
    run(f"{kit} --vector -o res")
    run(f"{kit} -o png")
    assert sorted(contents("res")) == sorted(
        f"{folder}/rating_{value}.xml" for folder in ("drawable", "drawable-night") for value in ("0", "2_5", "5")
    )
    Path("AndroidManifest.xml").write_text('<manifest package="com.example.kit"/>')
    tool("aapt2", "compile", "--dir", "res", "-o", "compiled.zip")
    link = "aapt2 link -I /usr/share/android-framework-res/framework-res.apk --manifest AndroidManifest.xml"
    tool(*link.split(), "--min-sdk-version", "24", "-o", "kit.apk", "compiled.zip")
    assert b"drawable/rating_2_5" in tool("aapt2", "dump", "resources", "kit.apk")
    for folder in ("drawable", "drawable-night"):
        png = Path(f"png/{folder}-xxxhdpi/rating_2_5.png").read_bytes()
        assert differs_from(png, as_svg(f"res/{folder}/rating_2_5.xml")) < 1


@pytest.mark.parametrize("options", ["--style accented --show-value", f"--on-icon {ICONS}/flame.svg"])
def test_xcode_image_sets_keep_their_vectors(options):
    run(f"kit --for xcode --vector {options} -o kit")
    folder = Path("kit/Rating.xcassets/rating-3_5.imageset")
    index = json.loads((folder / "Contents.json").read_text())
    assert index["properties"] == {"preserves-vector-representation": True}
    for image, appearance in zip(index["images"], ("light", "dark"), strict=True):
        assert "scale" not in image and ("appearances" in image) == (appearance == "dark")
        svg = (folder / image["filename"]).read_bytes()
        assert b"<style" not in svg and b" href=" not in svg
        assert differs_from(run(f"3.5 {options} --appearance {appearance} --format png --scale 4").stdout, svg) < 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--for android --kind card --title A --image picture.jpg", "cannot hold a photograph"),
        ("--for xcode --kind card --title A --image picture.jpg", "cannot hold a photograph"),
        ("--for xcode --on-icon picture.png", "cannot hold a bitmap"),
        ("--for xcode --inline", "--inline"),
        ("--for android --on-icon picture.png", "cannot hold a bitmap"),
        ("--for android --on-icon fade.svg", "cannot hold an icon with gradients"),
        ("--for android --label 🔥", "cannot hold colour emoji"),
        ("--for web", "--for xcode"),
    ],
)
def test_what_a_format_cannot_hold_is_refused_before_writing(options, message):
    assert message in error(f"kit --vector {options} -o kit")
    assert not Path("kit").exists()
