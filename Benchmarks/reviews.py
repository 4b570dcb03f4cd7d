"""Review cards beside Takumi, and how their cost grows with the text."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import takumi_py

from measure import BINARY, Scratch, Usage, best_in_turn, run, timed, times_faster
from table_files import write_table

CARD_COUNT = 300
FONT = Path("/usr/share/fonts/opentype/inter/Inter-Regular.otf")


def sentences(word_count: int) -> list[str]:
    """Made-up words, so that no cache of shaped words flatters either side."""

    def word() -> str:
        return "".join(random.choices("etaoinshrdlu", k=random.randint(2, 7)))

    return [" ".join(word() for _ in range(word_count)).capitalize() + "." for _ in range(CARD_COUNT)]


def draw(scratch: Scratch, texts: Sequence[str], extension: str) -> Usage:
    rows = ((row, row % 5 + 1, f"Writer {row}", text) for row, text in enumerate(texts))
    table = write_table(scratch.new(".csv"), ("review_id", "rating", "author", "body"), rows)
    return run([BINARY, "batch", table, "--kind=review", f"--format={extension}", "--jobs=1", "-o", scratch.new()])


def draw_with_takumi(texts: Sequence[str], output: Path) -> None:
    """At one size of text, and with no stars."""
    renderer = takumi_py.Renderer(load_default_fonts=False, fonts=[FONT.read_bytes()])
    frame = "display:flex;flex-direction:column;justify-content:center;width:1080px;height:1080px;padding:96px"
    for row, text in enumerate(texts):
        words = f'<div style="font-size:56px">“{text}”</div><div style="font-size:34px">Writer {row}</div>'
        page = f'<div style="{frame};background:white;color:#111827">{words}</div>'
        output.write_bytes(renderer.render_html(page, width=1080, height=1080, format="png"))


def review_rows(scratch: Scratch) -> Iterator[Sequence[str]]:
    texts, output = sentences(30), scratch.new(".png")
    ours, peer = best_in_turn(
        3, lambda: draw(scratch, texts, "png"), lambda: timed(lambda: draw_with_takumi(texts, output))
    )
    each = f"{1e3 * ours.cpu / CARD_COUNT:.1f} ms against {1e3 * peer.cpu / CARD_COUNT:.1f}"
    yield ["30 words as a 1080×1080 PNG, against Takumi", f"{each}: **{times_faster(ours.cpu, peer.cpu)}**"]
    long = [text[:20_000] for text in sentences(4000)]
    short = [text[:2000] for text in long]
    more, fewer = best_in_turn(3, lambda: draw(scratch, long, "svg"), lambda: draw(scratch, short, "svg"))
    yield ["20,000 characters against 2,000", f"{more.cpu / fewer.cpu:.1f} times the CPU"]
