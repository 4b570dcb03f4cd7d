"""However it is installed, the command writes the same bytes as the checkout's, and no warning."""

import io
import shutil
import subprocess
import zipfile

import pytest

from support import ROOT, contents, run
from systems import NOBODY

ICON = "5 --format png --scale 3 --on-icon"


@pytest.mark.parametrize(
    "arguments",
    [
        "4.3 --show-value --count 1234 --locale de --format png --scale 2",
        "4.3 --label Light --font-weight 300 --format svg",
        "4.3 --label File --font font.ttf --format png",
        "4.3 --show-value --format webp",
        "4.3 --show-value --format pdf",
        "badge 4.3 --count 1234 --format png",
        "badge 4.8 --count 1234 --style panel --logo shop --format png",
        "card 4.6 --title Kettle --image photograph.jpg --format jpeg",
        "card 4.6 --title Kettle --image photograph.webp --format png",
        *(f"{ICON} {name}.svg" for name in ("flame", "text", "text-1252")),
        *(f"{ICON} holds-{kind}.svg" for kind in ("png", "jpeg", "gif", "bmp", "svg")),
    ],
)
def test_image(installation, arguments):
    result = installation.run(arguments)
    assert result.stderr == b""
    assert result.stdout == run(arguments).stdout


KINDS = [
    "rating 4.3 --show-value --count 1234",
    "badge 4.8 --count 1234 --style seal",
    "summary --distribution 5:113,4:51,3:16,2:3,1:10",
    "comparison --entry Critics:90% --entry Store:4.7:1280",
    "card 4.6 --title Kettle --image photograph.jpg",
    "review 5 --text Excellent --author Ann --date 2026-01-31",
    "stepper 3 --title Quantity",
]


@pytest.mark.parametrize("image", KINDS, ids=lambda image: image.split()[0])
def test_kind_in_every_format(installation, image):
    control_formats = ["html"] if image.startswith(("rating", "stepper")) else []
    for name in ["svg", "png", "jpeg", "webp", "pdf", "cairo-svg", *control_formats]:
        result = installation.run(f"{image} --format {name}")
        assert (result.stdout, result.stderr) == (run(f"{image} --format {name}").stdout, b""), name


def test_example_project(installation, tmp_path):
    directories = installation.system.folder / "tmp/shop", tmp_path / "shop"
    for directory in directories:
        shutil.rmtree(directory, ignore_errors=True)
        shutil.copytree(ROOT / "Examples/shop", directory, ignore=shutil.ignore_patterns("ratings", "assets", "*.lock"))
    subprocess.run(["chown", "-R", str(NOBODY), directories[0]], check=True)
    installation.run("build --project shop/ratingsmith.yaml")
    run("build", cwd=directories[1])
    assert (directories[0] / "static/ratings/trust/total.svg").stat().st_uid == NOBODY
    assert contents(directories[0]) == contents(directories[1])


def files_in(archive):
    with zipfile.ZipFile(io.BytesIO(archive)) as files:
        return {name: files.read(name) for name in files.namelist() if name.endswith(".png")}


@pytest.mark.parametrize("table", ["table.xlsx", "utf-16.csv", "windows-1252.csv --encoding windows-1252"])
def test_batch_to_zip(installation, table, tmp_path):
    arguments = f"batch {table} --name {{name}} --label {{name}} --format png -o"
    installation.run(f"{arguments} out.zip")
    run(f"{arguments} {tmp_path}/out.zip")
    images = files_in((installation.system.folder / "tmp/out.zip").read_bytes())
    assert len(images) == 2 and "Café.png" in images
    assert images == files_in((tmp_path / "out.zip").read_bytes())


def test_served_badge(installation):
    with installation.serving() as server:
        assert server.get("/badge/4.3.png?count=1234").body == run("badge 4.3 --count 1234 --format png").stdout
