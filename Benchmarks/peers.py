"""The benchmark's pictures as Skia draws them.

Where they differ from ours it is in the peer's favour: its stars are sharp, its text is not shaped, its icon
is rasterised beforehand, and Python's start is not counted.
"""

import math
import re
import time
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from canvas import Canvas, Polygon


def star(radius: float, depth: float, center: tuple[float, float]) -> Polygon:
    spokes = [(radius * (depth if index % 2 else 1), index * math.pi / 5) for index in range(10)]
    return tuple(
        (center[0] + length * math.sin(angle), center[1] - length * math.cos(angle)) for length, angle in spokes
    )


def rectangle(x: float, y: float, width: float, height: float) -> Polygon:
    return ((x, y), (x + width, y), (x + width, y + height), (x, y + height))


def rounded(x: float, y: float, width: float, height: float, radius: float) -> Polygon:
    left, right, top, bottom = x + radius, x + width - radius, y + radius, y + height - radius
    return tuple(
        (center[0] + radius * math.cos(angle), center[1] + radius * math.sin(angle))
        for quarter, center in enumerate([(right, bottom), (left, bottom), (left, top), (right, top)])
        for angle in ((quarter + step / 8) * math.pi / 2 for step in range(9))
    )


@cache
def field(width: float) -> list[Polygon]:
    return [rounded(0, 0, width, 44, 10), rounded(0.5, 0.5, width - 1, 43, 9.5)[::-1]]


STAR = [star(11.6, 0.45, (12, 13.2))]
SMALL_STAR = [star(6.3, 0.5, (6, 6.6))]
PLATES = [rectangle(0, 0, 250, 50), *(star(23, 0.4, (25 + 50 * index, 27.5))[::-1] for index in range(5))]
SUMMARY_STAR = [star(9.7, 0.45, (10, 11))]
ENTRY_STAR = [star(7.8, 0.45, (8, 8.8))]
CARD_STAR = [star(36.7, 0.45, (38, 41.8))]
SEAL_STAR = [star(6.8, 0.5, (6.5, 7.2))]
SEAL_EDGE = [
    tuple(
        (81 + radius * math.sin(index * math.pi / 36), 81 - radius * math.cos(index * math.pi / 36))
        for index, radius in enumerate([81, 77] * 36)
    )
]
SEAL_DISC = [rounded(31, 31, 100, 100, 50)]
BAR = [rounded(0, 0, 180, 8, 4)]
MINUS = [rectangle(-8, -1, 16, 2)]
PLUS = [*MINUS, rectangle(-1, -8, 2, 16)]

AMBER, GREY, INK, WHITE = 0xFFF5A300, 0x598E8E93, 0xFF70777F, 0xFFFFFFFF
ARABIC_DIGITS = str.maketrans("0123456789.,", "٠١٢٣٤٥٦٧٨٩٫٬")


def items(
    canvas: Canvas,
    value: float,
    count: int,
    left: float,
    side: float,
    gap: float,
    draw: Callable[[float, float, bool], None],
) -> None:
    for index in range(count):
        x, y = left + index % 40 * (side + gap), index // 40 * (side + gap)
        if index != int(value):
            draw(x, y, index < value)
            continue
        cut = x + side * (value - index)
        for start, end, is_on in ((x, cut, True), (cut, x + side, False)):
            canvas.clip(start, end)
            draw(x, y, is_on)
            canvas.unclip()


def draw_summary(canvas: Canvas, image: dict[str, Any]) -> None:
    value, count, right = image["value"], image["count"], image["width"]
    canvas.text(f"{value:.1f}", 12, 48, "Inter", 52, INK)
    canvas.text(f"{count:,} reviews", 8, 98, "Inter", 14, INK)
    items(canvas, value, 5, 0, 20, 2, lambda x, _, is_on: canvas.fill(SUMMARY_STAR, x, 59, AMBER if is_on else GREY))
    left = right - 229
    for row, level in enumerate("54321"):
        share, top = image["distribution"][level] / count, 7 + 22 * row
        canvas.text(level, left - 20, top + 9, "Inter", 14, INK)
        canvas.text(f"{share:.0%}", right - 30, top + 9, "Inter", 14, INK)
        for start, end, color in ((left, left + 180 * share, AMBER), (left + 180 * share, left + 180, GREY)):
            canvas.clip(start, end)
            canvas.fill(BAR, left, top, color)
            canvas.unclip()


def draw_comparison(canvas: Canvas, image: dict[str, Any]) -> None:
    """The manifest has its entries only in the alt text."""
    left = image["width"] - 141
    for row, (name, value, count) in enumerate(re.findall(r"(\w[^:;]*): ([\d.]+) [^,]*, ([\d,]+)", image["alt"])):
        for words, x in ((name, 0), (value, left - 30), (count, left + 98)):
            canvas.text(words, x, 17 + 24 * row, "Inter", 14, INK)

        def draw_star(x: float, _: float, is_on: bool, y: float = 4 + 24 * row) -> None:
            canvas.fill(ENTRY_STAR, x, y, AMBER if is_on else GREY)

        items(canvas, float(value), 5, left, 16, 2, draw_star)


def draw_card(canvas: Canvas, value: float, count: int) -> None:
    canvas.text("The salt road", 84, 242, "Inter Semi Bold", 80, 0xFF111827)
    canvas.text(f"{value:.1f}", 84, 381, "Inter Semi Bold", 68, 0xFF111827)
    canvas.text(f"{count:,} reviews", 84, 452, "Inter", 40, INK)
    items(canvas, value, 5, 218, 76, 9, lambda x, _, is_on: canvas.fill(CARD_STAR, x, 318, AMBER if is_on else GREY))


@cache
def make_panel_border(width: float, height: float) -> list[Polygon]:
    return [rounded(0, 0, width, height, 14), rounded(1, 1, width - 2, height - 2, 13)[::-1]]


def draw_panel(canvas: Canvas, image: dict[str, Any]) -> None:
    canvas.box(0, image["width"], image["height"], 14, WHITE)
    canvas.fill(make_panel_border(image["width"], image["height"]), 0, 0, 0xFFD9DADC)
    canvas.text("Customer rating", 19, 26, "Inter", 13, 0xFF111827)
    canvas.text(f"{image['value']:.1f}", 19, 53, "Inter Semi Bold", 22, 0xFF111827)
    canvas.text(f"Based on {image['count']:,} reviews", 19, 72, "Inter", 12, INK)
    items(
        canvas,
        image["value"],
        5,
        62,
        19,
        2,
        lambda x, _, is_on: canvas.fill(SUMMARY_STAR, x, 35, AMBER if is_on else GREY),
    )


def draw_seal(canvas: Canvas, value: float, count: int) -> None:
    canvas.fill(SEAL_EDGE, 0, 0, 0xFF1F3A68)
    canvas.fill(SEAL_DISC, 0, 0, WHITE)
    canvas.arc_text("CUSTOMER RATING", 81, 60, 11, WHITE)
    canvas.arc_text(f"{count:,} REVIEWS", 81, -68, 11, WHITE)
    canvas.text(f"{value:.1f}", 53, 83, "Inter Semi Bold", 36, 0xFF111827)
    items(canvas, value, 5, 46, 13, 1, lambda x, _, is_on: canvas.fill(SEAL_STAR, x, 91, AMBER if is_on else GREY))


def draw(canvas: Canvas, case: str, image: dict[str, Any], icon: Path) -> None:
    value, count, width = image["value"], image["count"], image["width"]
    if case == "summary":
        draw_summary(canvas, image)
    elif case == "comparison":
        draw_comparison(canvas, image)
    elif case == "card":
        draw_card(canvas, value, count)
    elif case == "panel":
        draw_panel(canvas, image)
    elif case == "seal":
        draw_seal(canvas, value, count)
    elif case == "cutout":
        canvas.box(0, 50 * value, 50, 0, 0xFFFFCC00)
        canvas.fill(PLATES, 0, 0, 0xFF8E8E93)
    elif case == "icon":
        items(canvas, value, 5, 0, 24, 4, lambda x, _, is_on: canvas.image(icon, x, 24, 1 if is_on else 0.4))
    elif case == "stepper":
        canvas.text("Quantity", 0, 27, "Inter Semi Bold", 15, INK)
        canvas.text(str(value), width / 2 + 16, 28, "Inter", 17, INK)
        canvas.fill(field(width - 79), 79, 0, 0x5E5B738B)
        for shape, x in ((MINUS, 101), (PLUS, width - 22)):
            canvas.fill(shape, x, 22, 0xFF0070F2)
    elif case == "badge":
        canvas.box(0, width, 20, 3, 0xFF555555)
        canvas.box(44, width - 44, 20, 3, 0xFF1B7F2A)
        canvas.box(0, width, 20, 3, None)
        for y, color in ((15, 0x4D010101), (14, WHITE)):
            canvas.text("rating", 5, y, "DejaVu Sans", 11, color)
            canvas.text(f"{value:.1f} ({count // 1000}K)", 117, y, "DejaVu Sans", 11, color)
        items(
            canvas,
            value,
            5,
            49,
            12,
            1,
            lambda x, _, is_on: canvas.fill(SMALL_STAR, x, 4, WHITE if is_on else 0x59FFFFFF),
        )
    else:
        left = 0
        if case in ("labelled", "Arabic", "CJK"):
            family, noun = {
                "labelled": ("Inter", " reviews"),
                "Arabic": ("DejaVu Sans", " مراجعة"),
                "CJK": ("Noto Sans CJK JP", "件のレビュー"),
            }[case]
            digits = ARABIC_DIGITS if case == "Arabic" else {}
            canvas.text(f"{value:.1f}".translate(digits), 0, 17, family, 15, INK)
            canvas.text(f"{count:,}{noun}".translate(digits), 177, 17, family, 15, INK)
            left = 33
        items(
            canvas,
            value,
            int(image["max"]),
            left,
            24,
            4,
            lambda x, y, is_on: canvas.fill(STAR, x, y, AMBER if is_on else GREY),
        )


def cpu_per_image(case: str, images: Sequence[dict[str, Any]], scale: float, icon: Path, folder: Path) -> float:
    """Draws and writes the images of one of our manifests, after one that warms the caches."""
    folder.mkdir()
    canvas, background, start = Canvas(), WHITE if case == "card" else 0, 0.0
    for number, image in enumerate([images[0], *images]):
        canvas.begin(math.ceil(image["width"] * scale), math.ceil(image["height"] * scale), scale, background)
        draw(canvas, case, image, icon)
        canvas.save(folder / f"{image['name']}.png")
        if number == 0:
            start = time.process_time()
    return (time.process_time() - start) / len(images)
