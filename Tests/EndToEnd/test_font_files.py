"""Colour fonts and damaged fonts are drawn or refused by name."""

import random
import subprocess
from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from support import BINARY, error, pixels, run

LABEL = "0 --max 1 --label A --font font.ttf --font-size 100 --text-color lime"
TEXT_COLOR = 0xFFFF


def box(left, right):
    pen = TTGlyphPen(None)
    pen.moveTo((left, 0))
    for point in [(left, 500), (right, 500), (right, 0)]:
        pen.lineTo(point)
    pen.closePath()
    return pen.glyph()


def write_font(base=None, layers=None, units_per_em=1000):
    """A font whose only letter is A. At 100 pixels, each of its two layers is 40 by 50."""
    empty = TTGlyphPen(None).glyph()
    glyphs = {".notdef": empty, "A": base or empty, "left": box(0, 400), "right": box(400, 800)}
    font = FontBuilder(units_per_em, isTTF=True)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord("A"): "A"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (900, getattr(glyph, "xMin", 0)) for name, glyph in glyphs.items()})
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Layers", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    if layers:
        font.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1)]])
        font.setupCOLR({"A": layers})
    font.save("font.ttf")


def areas():
    """The pixels of red, green and blue in the label."""
    image = pixels(run(f"{LABEL} --format png").stdout)
    return [int((abs(image - color).max(axis=2) < 100).sum()) for color in [(255, 0, 0), (0, 255, 0), (0, 0, 255)]]


@pytest.mark.parametrize("base", [None, box(0, 10), box(0, 800)], ids=["no base", "small base", "whole base"])
def test_layers_are_drawn_whatever_the_base_outline(base):
    write_font(base, [("left", 0), ("right", 1)])
    assert areas() == pytest.approx([2000, 0, 2000], abs=100)


def test_layers_in_the_colour_of_the_text():
    write_font(layers=[("left", TEXT_COLOR), ("right", TEXT_COLOR)])
    assert areas() == pytest.approx([0, 4000, 0], abs=100)


def test_a_glyph_that_cannot_be_drawn_is_named():
    write_font(layers={"Format": 10, "Glyph": "left", "Paint": {"Format": 2, "PaletteIndex": 0, "Alpha": 1}})
    assert 'glyph for "A" (U+0041) is empty, damaged, or in a colour format' in error(LABEL)


def test_a_huge_glyph_is_refused():
    write_font(box(0, 30000), [("A", 0)], units_per_em=16)
    assert "more than 64 times the font's size" in error(LABEL)


def test_damaged_fonts_are_drawn_or_refused():
    write_font(box(0, 800), [("left", 0), ("right", 1)])
    whole, chance = Path("font.ttf").read_bytes(), random.Random(1)
    cut = [whole[:length] for length in range(0, len(whole), 60)]
    scrambled = [bytes(chance.randrange(256) if chance.random() < 0.02 else byte for byte in whole) for _ in range(30)]
    statuses = set()
    for data in cut + scrambled:
        Path("font.ttf").write_bytes(data)
        statuses.add(subprocess.run([BINARY, *LABEL.split()], capture_output=True, check=False).returncode)
    assert statuses == {0, 2}
