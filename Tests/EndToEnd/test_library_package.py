"""The library as a stranger's package uses it: by git URL and version, with the samples from the docs."""

import hashlib
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support import ROOT, blocks, run, text

#: Swift that sets up `rating`, and the same as options.
SWEEPS = {
    "rating.step = 0.5": "--step 0.5",
    "rating.style = .cutout": "--style cutout",
    "rating.step = 0.3; rating.fill = .area; rating.padding = 5": "--step 0.3 --fill area --padding 5",
    "rating.step = 0.25; rating.direction = .rtl; rating.wrapsRatingItems = true": "--step 0.25 --direction rtl --wrap",
    'rating.label = "Taste"; rating.maxItemsPerWrapRow = 2': "--label Taste --items-per-row 2",
}
POINTS = [(x + 0.25, y) for y in (-9, 3, 26, 30, 60, 120) for x in range(-12, 270, 3)]


def make_package_directory():
    """Returns a directory whose `ratingsmith` is a git repository of the library, tagged 1.0.0.

    It is named by a hash of the library's sources, so that an unchanged library keeps its URL and its build.
    """
    paths = sorted(path for path in [ROOT / "Package.swift", *(ROOT / "Sources").rglob("*")] if path.is_file())
    digest = hashlib.sha256(repr([(str(path), path.read_bytes()) for path in paths]).encode()).hexdigest()
    directory = ROOT / ".build/client-package" / digest[:16]
    if (directory / "Package.swift").exists():
        return directory
    shutil.rmtree(directory.parent, ignore_errors=True)
    shutil.copytree(ROOT, directory / "ratingsmith", ignore=shutil.ignore_patterns(".build", ".git", "dist"))
    git = "git init -q && git add . && git -c user.name=t -c user.email=t@example.com commit -qm t && git tag 1.0.0"
    subprocess.run(git, shell=True, check=True, cwd=directory / "ratingsmith")
    return directory


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    directory = make_package_directory()
    (directory / "Package.swift").write_text(f"""// swift-tools-version:6.2
        import PackageDescription
        let package = Package(
          name: "App", dependencies: [.package(url: "{(directory / "ratingsmith").as_uri()}", from: "1.0.0")],
          targets: [
            .executableTarget(name: "App", dependencies: [.product(name: "RatingBatch", package: "ratingsmith")])
          ])
        """)
    sweep = "points.map { try shared.value(at: Point(x: $0[0], y: $0[1]), in: rating) }"
    source = [
        "import Foundation\nimport RatingBatch\nimport Ratingsmith\nimport StarGeometry",
        'print(try Renderer().svg(Rating(4.3)), terminator: "")',
        f"let points: [[Double]] = {json.dumps(POINTS)}\nlet shared = Renderer()",
        *(f"do {{ var rating = Rating(0.0); {setup}; print(try {sweep}) }}" for setup in SWEEPS),
        *(f"do {{\n{re.sub('import .*', '', block)}}}" for block in blocks("swift")),
    ]
    (directory / "Sources").mkdir(exist_ok=True)
    (directory / "Sources/main.swift").write_text("\n".join(source))
    # SwiftPM's own directories would remember another commit of the same URL and version.
    state = ["--cache-path", ".build/cache", "--security-path", ".build/security"]
    subprocess.run(["swift", "build", *state], check=True, cwd=directory)
    working_directory = tmp_path_factory.mktemp("app")
    os.symlink(ROOT / "Examples", working_directory / "Examples")
    output = subprocess.check_output([directory / ".build/debug/App"], cwd=working_directory, text=True)
    return working_directory, output.splitlines()


def test_samples_run(app):
    folder, lines = app
    assert lines[0] + "\n" == text("4.3")
    assert Path(folder, "out/kettle.png").read_bytes() == run("4.6 --label 'Gooseneck kettle' --format png").stdout
    assert Path(folder, "stepper.pdf").exists()
    assert [line.split()[0] for line in lines if line.startswith(("image/", "burr-grinder 4.05"))] == [
        "image/png",
        "burr-grinder",
    ]


def test_typed_batch_project_and_error_code(app):
    directory, lines = app
    expected = text("4.541666667 --count 24 --style accented --locale de")
    assert Path(directory, "stars/gooseneck-kettle.svg").read_text() == expected
    assert Path(directory, "site/ratings/trust/total.svg").exists() and Path(directory, "site.lock").exists()
    assert "missing table" in lines


@pytest.mark.parametrize(("number", "options"), list(enumerate(SWEEPS.values(), 1)))
def test_the_browser_picks_what_the_library_does(app, show, number, options):
    page = show(text(f"0 {options} --format html"))
    page.mouse.move(50, 45)
    page.mouse.down()
    drag = """points => points.map(([x, y]) => {
        const root = document.querySelector('.ratingsmith-rating');
        root.dispatchEvent(new PointerEvent('pointermove', {isPrimary: true, clientX: 40 + x, clientY: 40 + y}));
        return Number(root.querySelector(':checked').value);
    })"""
    assert page.evaluate(drag, POINTS) == json.loads(app[1][number])
