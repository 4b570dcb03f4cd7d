"""Icons that are odd, huge or broken are drawn properly or refused by name, in every format."""

import base64
import gzip
import io
import re
import resource
import subprocess
import zipfile
import zlib
from pathlib import Path

import pytest
from PIL import Image

from support import difference, error, pixels, run

DISC = '<circle cx="12" cy="12" r="9" fill="red"/>'
RED, BLUE = [255, 0, 0], [0, 0, 255]
ONE_ITEM = "1 --max 1 --item-size 96 --on-icon icon.svg"


def svg(body, frame='viewBox="0 0 24 24"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {frame}>{body}</svg>'


def deepest_nesting():
    """How many groups fit in our limit of 100 levels, or in librsvg's own of 50 where it has one."""
    probe = subprocess.run(["rsvg-convert"], input=svg("<g>" * 98 + DISC + "</g>" * 98).encode(), capture_output=True)
    return 48 if b"maximum depth of 50" in probe.stderr else 98


DEEPEST = deepest_nesting()


def write_icon(*parts):
    Path("icon.svg").write_text(svg(*parts))


def output(arguments, kind):
    return run(f"{arguments} --format {kind}").stdout


def middle():
    return list(pixels(output(f"{ONE_ITEM} --icon-colors keep", "png"))[48, 48])


def bitmap(kind, size=(32, 32), mode="RGB"):
    file = io.BytesIO()
    Image.new(mode, size, "blue").save(file, kind)
    return file.getvalue()


def embedded(data, media_type="image/png"):
    return f'<image width="24" height="24" xlink:href="data:{media_type};base64,{base64.b64encode(data).decode()}"/>'


def filtered(primitive):
    return f'<filter id="a">{primitive}</filter><rect width="2" height="2" filter="url(#a)"/>'


def pdf_text(pdf):
    """The file, with its streams inflated."""
    return re.sub(rb"stream\n(x.*?)endstream", lambda found: zlib.decompressobj().decompress(found[1]), pdf, flags=re.S)


def printed(arguments):
    """A PDF as Poppler draws it, at one pixel for each pixel of size."""
    command = ["pdftocairo", "-png", "-r", "96", "-singlefile", "-", "-"]
    return subprocess.run(command, input=output(arguments, "pdf"), capture_output=True, check=True).stdout


def shown(show, arguments, kind="svg"):
    return show(output(arguments, kind).decode().split("?>")[-1]).locator("svg").first.screenshot()


@pytest.mark.parametrize("colors", ["auto", "keep", "tint"])
@pytest.mark.parametrize("use", ["2.5 --on-icon", "badge 4 --logo"])
def test_links_change_nothing(use, colors):
    drawing = DISC + '<circle cx="16" cy="12" r="5" fill="blue"/>'
    arguments = f"{use} icon.svg --icon-colors {colors}"
    write_icon(f'<g>{drawing}</g><text y="9">A</text>')
    plain = [printed(arguments), output(arguments, "cairo-svg")]
    write_icon(f'<a xlink:href="https://example.com/">{drawing}</a><text y="9"><a href="#top">A</a></text>')
    assert [printed(arguments), output(arguments, "cairo-svg")] == plain
    assert b"/Link" not in pdf_text(output(arguments, "pdf"))


@pytest.mark.parametrize(
    ("options", "copies"),
    [
        ("", 2),
        ("--icon-colors tint", 2),
        ("--icon-colors tint --tint 1:red --tint 2:blue --tint 3:green --tint 4:teal", 2),
    ],
)
def test_an_icon_is_stored_twice_at_most(options, copies):
    write_icon("".join(f'<circle cx="{n}" cy="12" r="4" fill="#{n:02}f" opacity=".5"/>' for n in range(10, 20)))
    curves = {
        "pdf": lambda file: len(re.findall(rb"\sc\s", pdf_text(file))),
        "cairo-svg": lambda file: file.count(b" C "),
    }
    for kind, count in curves.items():
        many = output(f"50.5 --max 100 --on-icon icon.svg {options}", kind)
        assert 0 < count(many) <= copies * count(output(ONE_ITEM, kind))
        assert b"/Image" not in many.replace(b"/ImageB", b"") and b"<image" not in many


def test_a_bitmap_is_stored_twice_at_most():
    Image.radial_gradient("L").convert("RGB").save("icon.png")
    assert output("50.5 --max 100 --on-icon icon.png", "cairo-svg").count(b"<image") == 2
    assert output("50.5 --max 100 --on-icon icon.png", "pdf").count(b"/Subtype /Image") == 2


@pytest.mark.parametrize(
    "body",
    [
        '<pattern id="p" width="6" height="6" patternUnits="userSpaceOnUse"><rect width="3" height="6"/></pattern>'
        '<rect width="24" height="24" fill="url(#p)"/>',
        '<pattern id="p" width="6" height="6" patternUnits="userSpaceOnUse"><rect width="3" height="6" fill="red"/>'
        '<rect x="3" width="3" height="3" fill="blue"/></pattern><rect width="24" height="24" fill="url(#p)"/>',
        f'<g opacity=".5">{DISC}<circle cx="16" cy="12" r="7" fill="blue"/></g>',
        embedded(bitmap("PNG")) + DISC,
    ],
    ids=["hatch", "two-colour hatch", "translucent group", "bitmap"],
)
@pytest.mark.parametrize("options", ["", "--icon-colors tint --tint 1:red --tint 2:blue --tint 3:green"])
def test_formats_agree(show, body, options):
    write_icon(body)
    arguments = f"3.5 --item-size 96 --spacing 8 --on-icon icon.svg {options}"
    png = output(arguments, "png")
    assert (pixels(png) != 255).any(axis=2).mean() > 0.3
    assert difference(png, shown(show, arguments)) < 4
    assert difference(png, shown(show, arguments, "cairo-svg")) < 4
    assert difference(png, printed(arguments)) < 4


@pytest.mark.parametrize(
    ("body", "color"),
    [
        ('<circle r="99" style="fill:var(--a,#f00)"/>', RED),
        ('<circle r="99" fill="VAR(--a, var(--b, rgb(255, 0, 0)))"/>', RED),
        ('<style>.a{fill:var(--a,red)}</style><circle r="99" class="a"/>', RED),
        ('<style>:root{--a:blue}circle{fill:var(--a,red)}</style><circle r="99"/>', BLUE),
        ('<style>.b{--a:blue}.r{--a:red}</style><circle class="b" r="99" fill="var(--a)"/>', BLUE),
        ('<g style="--a:blue"><circle r="99" fill="var(--a,red)"/></g>', BLUE),
        ('<g style="--a:blue"/><circle r="99" fill="var(--a,red)"/>', RED),
        ('<g fill="blue"><circle r="99" fill="var(--a)"/></g>', BLUE),
        ('<circle r="99" style="--a:var(--a);fill:var(--a,red)"/>', RED),
        ('<style>@media(prefers-color-scheme:dark){svg{--a:blue}}</style><circle r="99" fill="var(--a,red)"/>', RED),
        (embedded(bitmap("PNG"), "img/png"), BLUE),
        (embedded(bitmap("GIF")), BLUE),
        (embedded(svg(DISC).encode(), "image/svg+xml"), RED),
        (f'<style>.a{{display:none}}</style><g class="a"><image href="a.png" width="9" height="9"/></g>{DISC}', RED),
        (f"<switch><foreignObject><p>Text</p></foreignObject>{DISC}</switch>{DISC}", RED),
        ('<circle r="99" fill="url(other.svg#a) blue"/>', BLUE),
        (f'<g id="a">{DISC}<use href="#a"/></g>', RED),
        (filtered('<feConvolveMatrix order="1" kernelMatrix="1" kernelUnitLength="1e9"/>') + DISC, RED),
        ('<path d="M0 0H24.000000000001V24e0H1.5e-14z" fill="red"/>', RED),
        ("<g>" * DEEPEST + DISC + "</g>" * DEEPEST, RED),
        (
            filtered('<feTurbulence numOctaves="2000000000"/>') + DISC,
            RED,
        ),
    ],
    ids=lambda value: str(value)[:50],
)
def test_drawn(body, color):
    write_icon(body)
    assert middle() == color


def test_entities_are_expanded_but_load_nothing():
    Path("part.xml").write_text('<circle r="99" fill="blue"/>')
    Path("icon.svg").write_text(
        f"<!DOCTYPE svg [<!ENTITY ns 'http://www.w3.org/2000/svg'><!ENTITY disc '{DISC}'>"
        '<!ENTITY part SYSTEM "part.xml">]><svg xmlns="&ns;" viewBox="0 0 24 24">&disc;</svg>'
    )
    assert middle() == RED
    Path("icon.svg").write_text(Path("icon.svg").read_text().replace("&disc;", "&part;"))
    assert "Entity 'part' not defined" in error(ONE_ITEM)


def chain(link, length):
    links = "".join(link.format(n + 1, n) for n in range(length))
    return f'<defs><g id="a0">{DISC}</g>{links}</defs><use href="#a{length}"/>'


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ('\n<image href="photo.png" width="9" height="9"/>', 'line 2: the <image> needs "photo.png"'),
        ('<use href="sprite.svg#star"/>', 'the <use> needs "sprite.svg#star"'),
        ('<rect width="9" height="9" fill="url(paint.svg#a)"/>', 'the <rect> needs "paint.svg#a"'),
        (embedded(bitmap("WEBP"), "image/webp"), "the <image> holds a WebP image"),
        (embedded(bitmap("PNG")[:45]), "a PNG image that is damaged"),
        (embedded(bitmap("PNG", (5000, 5000), "1")), "16 megapixels"),
        (embedded(bitmap("JPEG", (5000, 5000), "L")), "16 megapixels"),
        (embedded(svg(DISC, 'width="30000" height="30000"').encode()), "16 megapixels"),
        ('<foreignObject width="9" height="9"><p>Text</p></foreignObject>', "<foreignObject>"),
        (filtered('<feOffset height="0"/><feTile/>'), "<feTile>"),
        ('<path d="M1 1A5 3e38 0 0 1 9 9" stroke="red" stroke-dasharray="1"/>', "the d of its <path> has a number"),
        ('<text y="9" transform="scale(2147483647)">A</text>', "the transform of its <text> has a number"),
        ("<g>" * 5000 + "</g>" * 5000, "100 levels"),
        (chain('<use id="a{0}" href="#a{1}"/>', 5000), "100 levels"),
        (chain('<style>.c{0}{{mask:url(#a{1})}}</style><mask id="a{0}"><g class="c{0}"/></mask>', 900), "100 levels"),
        (embedded(svg(chain('<use id="a{0}" href="#a{1}"/>', 5000)).encode()), "100 levels"),
        (chain('<g id="a{0}">' + '<use href="#a{1}"/>' * 10 + "</g>", 9), "50,000 elements"),
        ("<style>" + ":not(" * 5000 + "a" + ")" * 5000 + "{fill:red}</style>", "32 brackets"),
        ("<style>" + "g " * 50000 + "{fill:red}</style>", "1,000 characters"),
        ('<g style="' + "".join(f"--a{n}:{f'var(--a{n + 1},x)' * 9};" for n in range(20)) + '"/>', "5 MB"),
    ],
    ids=lambda value: value[:40],
)
def test_refused_with_the_cause(body, message):
    write_icon(body + DISC)
    assert message in error(f"{ONE_ITEM} --format pdf")


@pytest.mark.parametrize("frame", ['viewBox="0 0 1e30 24"', 'viewBox="0 12 24 1e-9"'])
def test_absurd_proportions(frame):
    write_icon('<rect width="100%" height="100%"/>', frame)
    assert "1,000 times as long" in error("badge 4 --logo icon.svg")


def archive():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as members:
        members.writestr("icon.svg", svg(DISC))
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (bitmap("ICO"), "an ICO icon"),
        (bitmap("BMP"), "a BMP image"),
        (bitmap("TIFF"), "a TIFF image"),
        (bitmap("GIF"), "a GIF image"),
        (bitmap("PDF"), "a PDF document"),
        (gzip.compress(bitmap("EPS")), "a PostScript or EPS document"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1avif", "an AVIF image"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "a HEIC image"),
        (f"\ufeff\n<!-- saved --><!DOCTYPE html><body>{svg(DISC)}<br>".encode(), "an HTML page"),
        (b'<?xml version="1.0"?><vector/>', "an XML document"),
        (archive(), "a zip archive"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_kinds_are_named(data, kind):
    Path("icon.svg").write_bytes(data)
    assert f"icon.svg: expected SVG, PNG, JPEG or WebP, got {kind}" in error(ONE_ITEM)


@pytest.mark.parametrize("kind", ["png", "pdf", "cairo-svg"])
def test_the_deepest_icon_fits_a_small_stack(kind):
    write_icon(f'<g opacity=".999">{DISC}<circle r="5"/>' * DEEPEST + "</g>" * DEEPEST)
    arguments = f"2.5 --on-icon icon.svg --format {kind}"
    limited = run(arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, (2 << 20, 2 << 20)))
    assert limited.stdout == run(arguments).stdout


def test_one_level_deeper_is_refused():
    write_icon("<g>" * (DEEPEST + 1) + DISC + "</g>" * (DEEPEST + 1))
    assert re.search(r"icon\.svg.*(limit of 100 levels|depth of 50 nested layers)", error(ONE_ITEM))
