"""One image from a cold process, beside rsvg-convert, from the checkout and from the packaged tarball."""

import tarfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from cases import CASES, LABELLED, Case
from measure import BINARY, ROOT, Scratch, best_commands, run, times_faster
from serving import mock_store


def unpack_tarball(scratch: Scratch) -> Path:
    """The command in the newest tarball of Scripts/package."""
    folder = scratch.new()
    with tarfile.open(max(ROOT.glob("dist/*.tar.gz"), key=lambda path: path.stat().st_mtime)) as tarball:
        tarball.extractall(folder)
    return next(folder.glob("*/bin/ratingsmith"))


def cold_cells(scratch: Scratch, case: Case, binaries: Sequence[str | Path], arguments: Sequence[str]) -> list[str]:
    svg, png = scratch.new(".svg"), scratch.new(".png")
    run([BINARY, *arguments, "-o", svg])
    cells = []
    for scale, runs in zip(case.scales, (20, 4), strict=True):
        peer, *ours = best_commands(
            runs,
            ["rsvg-convert", svg, "-z", str(scale), "-o", png],
            *([binary, *arguments, f"--scale={scale}", "-o", png] for binary in binaries),
        )
        cells += [f"{peer.wall * 1e3:.0f}", " / ".join(times_faster(own.wall, peer.wall) for own in ours)]
    return cells


def command_rows(scratch: Scratch) -> Iterator[Sequence[str]]:
    binaries: list[str | Path] = [BINARY, unpack_tarball(scratch)]
    for case in CASES:
        if case.name in ("labelled", "summary", "plain", "card", "icon"):
            yield [case.name, *cold_cells(scratch, case, binaries, case.command)]
    with mock_store(scratch) as store:
        arguments = [f"--from={store.url}/4.3-12345", *(f"--{setting}" for setting in LABELLED.settings)]
        yield ["labelled, `--from` a URL", *cold_cells(scratch, LABELLED, binaries, arguments)]
