"""Skia with fpng as its PNG writer, which is the fastest peer that a registry has.

Nearly all of Skia's own time, and of Cairo's, is the PNG writer, so someone who cares about speed swaps that.
"""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import fpng
import numpy
import skia

Polygon = tuple[tuple[float, float], ...]
#: 0xAARRGGBB.
Color = int


class Canvas:
    """It keeps its paths, fonts and surfaces between images."""

    def __init__(self) -> None:
        self.paint = skia.Paint(AntiAlias=True)
        self.make_surface = cache(
            lambda width, height: (
                skia.Surface(width, height),
                # A PNG's colours are not premultiplied, as a surface's are.
                skia.ImageInfo.Make(width, height, skia.kRGBA_8888_ColorType, skia.kUnpremul_AlphaType),
                numpy.empty((height, width, 4), numpy.uint8),
            )
        )
        self.paths: dict[int, Any] = {}
        self.arc_blobs: dict[str, Any] = {}
        self.font = cache(
            lambda family, size: skia.Font(
                skia.Typeface(family, skia.FontStyle(500, 5, skia.FontStyle.kUpright_Slant)), size
            )
        )
        self.open = cache(lambda path: skia.Image.open(str(path)).makeRasterImage())

    def begin(self, width: int, height: int, scale: float, background: Color) -> None:
        self.surface, self.pixel_format, self.pixels = self.make_surface(width, height)
        self.canvas = self.surface.getCanvas()
        self.canvas.resetMatrix()
        self.canvas.clear(background)
        self.canvas.scale(scale, scale)

    def fill(self, shape: Sequence[Polygon], x: float, y: float, color: Color) -> None:
        if id(shape) not in self.paths:
            self.paths[id(shape)] = skia.Path()
            for polygon in shape:
                self.paths[id(shape)].addPoly([skia.Point(*point) for point in polygon], True)
        self.paint.setColor(color)
        self.canvas.translate(x, y)
        self.canvas.drawPath(self.paths[id(shape)], self.paint)
        self.canvas.translate(-x, -y)

    def box(self, x: float, width: float, height: float, radius: float, color: Color | None) -> None:
        """A rounded rectangle, in a faint gradient if it has no colour."""
        paint = skia.Paint(AntiAlias=True, Color=color or 0xFF000000)
        if color is None:
            paint.setShader(skia.GradientShader.MakeLinear([(0, 0), (0, height)], [0x1ABBBBBB, 0x1A000000]))
        self.canvas.drawRoundRect(skia.Rect.MakeXYWH(x, 0, width, height), radius, radius, paint)

    def text(self, text: str, x: float, y: float, family: str, size: float, color: Color) -> None:
        self.paint.setColor(color)
        self.canvas.drawString(text, x, y, self.font(family, size), self.paint)

    def arc_text(self, text: str, center: float, radius: float, size: float, color: Color) -> None:
        """Centres `text` on the top of a circle, or on its bottom if `radius` is negative, in one call of Skia."""
        font = self.font("Inter Semi Bold", size)
        self.paint.setColor(color)
        self.canvas.drawTextBlob(self.make_arc_blob(text, font, radius), center, center, self.paint)

    def make_arc_blob(self, text: str, font: Any, radius: float) -> Any:
        """A text that repeats, such as a label, is arranged only once."""
        if text not in self.arc_blobs:
            advances = [width + 1 for width in font.getWidths(font.textToGlyphs(text))]
            offset = -sum(advances) / 2
            transforms = []
            for advance in advances:
                sine = math.sin(offset / radius)
                cosine = math.cos(offset / radius)
                transforms.append(skia.RSXform(cosine, sine, radius * sine, -radius * cosine))
                offset += advance
            self.arc_blobs[text] = skia.TextBlob.MakeFromRSXform(text, transforms, font)
        return self.arc_blobs[text]

    def image(self, path: Path, x: float, side: float, opacity: float) -> None:
        self.canvas.drawImageRect(
            self.open(path), skia.Rect.MakeXYWH(x, 0, side, side), paint=skia.Paint(Alphaf=opacity)
        )

    def clip(self, left: float, right: float) -> None:
        self.canvas.save()
        self.canvas.clipRect(skia.Rect(left, 0, right, 2000), True)

    def unclip(self) -> None:
        self.canvas.restore()

    def save(self, path: Path) -> None:
        self.surface.readPixels(self.pixel_format, self.pixels)
        path.write_bytes(fpng.from_ndarray(self.pixels))
