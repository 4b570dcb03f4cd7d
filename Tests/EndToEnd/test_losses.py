"""No run replaces or deletes what it reads, and a bad export deletes nothing."""

import json
import os
import shutil
from pathlib import Path

import pytest
from PIL import Image

from support import ICONS, contents, error, manifest, run, text

THREE = b"sku,rating\na,4.5\nb,3.2\nc,4.1\n"


def assert_refused(arguments, cause="but this run reads it", **options):
    before = contents(".")
    assert cause in error(arguments, **options)
    assert contents(".") == before


@pytest.fixture
def inputs():
    os.mkdir("img")
    for name in ("img/a.jpg", "img/b.jpg"):
        Image.new("RGB", (40, 30), "teal").save(name)
    shutil.copy(ICONS / "flame.svg", "img/a.svg")
    shutil.copy(ICONS / "flame.svg", "img/rating-3.svg")
    shutil.copy(ICONS / "flame.svg", "icon-dark.svg")
    shutil.copy("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "font.ttf")
    os.symlink("img", "linked")
    os.symlink("img/a.jpg", "soft.jpg")
    os.link("img/a.jpg", "hard.jpg")
    Path("img/theme.json").write_text('{"on-icon": "a.svg"}')
    Path("t.csv").write_text("sku,rating,photo,look\nz,3,img/a.jpg,img/theme.json\na,4,,\n")
    shutil.copy("t.csv", "t.tar")
    Path("img/ratingsmith-manifest.json").write_text('[{"sku": "q", "rating": 4}]')


@pytest.mark.usefixtures("inputs")
@pytest.mark.parametrize(
    "arguments",
    [
        *(f"card 4 --image img/a.jpg -o {path}" for path in ("img/a.jpg", "linked/./a.jpg", "soft.jpg", "hard.jpg")),
        "4 --theme img/theme.json -o img/a.svg",
        "4 --theme img/theme.json --format svg -o img/theme.json",
        "4 --show-value --font font.ttf --format png -o font.ttf",
        "--from t.csv --where sku=a --format svg -o t.csv",
        "4 --on-icon icon-dark.svg --show-value --appearance auto --embed html -o icon.svg",
        "batch t.csv --kind card --image {photo} --format jpeg -o img",
        "batch t.csv --kind card --image {photo} --format jpeg -o linked --shard 2/2",
        "batch t.csv --kind card --image {photo} --format jpeg -o img --dry-run",
        "batch t.csv --theme {look} -o img",
        "batch t.csv --on-icon img/a.svg -o img/",
        "batch t.tar -o t.tar",
        "batch img/ratingsmith-manifest.json -o img",
        "kit --on-icon img/rating-3.svg -o img",
    ],
)
def test_an_input_is_never_replaced(arguments):
    assert_refused(arguments)


@pytest.mark.usefixtures("inputs")
def test_standard_input_is_an_input_too():
    with open("t.tar") as table:
        assert_refused("batch - -o t.tar", stdin=table)


@pytest.mark.usefixtures("inputs")
def test_images_may_be_written_beside_the_inputs():
    run("batch t.csv --kind card --image {photo} --name {sku}-card --format jpeg -o img")
    assert Image.open("img/a.jpg").size == (40, 30) and Image.open("img/z-card.jpg").size == (1200, 630)


def test_an_earlier_image_that_is_now_an_input_is_not_pruned():
    run("batch - -o out --format png", input=THREE)
    assert_refused("batch - -o out --kind card --image out/c.png --prune", "would be deleted", input=THREE)


@pytest.mark.parametrize(
    "table", [b'{"status":"error","rating":null}', b"sku,rating\n,4.5\n,3.2\n,4.1\n", b"sku,rating\na,1\nd,2\ne,3\n"]
)
def test_prune_stops_at_a_bad_export_unless_it_is_forced(table):
    run("batch - -o out", input=THREE)
    assert_refused("batch - -o out --prune", "over half. Check the table. If it is right, add --force", input=table)
    run("batch - -o out --prune --force", input=table)
    assert not Path("out/b.svg").exists()


def test_a_bad_export_that_was_drawn_does_not_make_the_next_prune_safe():
    run("batch - -o out", input=THREE)
    run("batch - -o out", input=b"sku,rating\nx,1\n")
    assert_refused("batch - -o out --prune", "3 of the 4 names", input=b"sku,rating\nx,1\n")


def test_a_dropped_format_loses_no_name():
    run("batch - -o out --format svg,png,cairo-svg --scale 1,1.5", input=THREE)
    run("batch - -o out --format webp --prune", input=THREE)
    assert sorted(os.listdir("out")) == ["a.webp", "b.webp", "c.webp", "ratingsmith-manifest.json"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (THREE, b"sku,rating\na,4.5,x\nb,3.2,x\nc,4.1,x\n"),
        (THREE, b'{"sku":"a","rating":4.5}\n{"sku":"b","rating":3.2}\n{"sku":"c","rat\n'),
        (b'name,rating\na,4.5\nb,3.2\n"c, large",4.1\n', b"name,rating\na,4.5\nb,3.2\nc, large,4.1\n"),
        (b"sku,rating\na,5\na,4\nb,3\nb,3\nc,1\n", b"sku,rating\na,5\na,4\nb,3\nb,3\nc,soon\n"),
    ],
)
def test_a_row_that_fails_keeps_its_images(before, after):
    run("batch - -o out --format svg,png", input=before)
    for _ in range(2):
        assert b"for the rows that failed" in run("batch - -o out --format svg,png --prune", 1, input=after).stderr
        assert len(os.listdir("out")) == 7
    run("batch - -o out --format svg,png --prune", input=b"sku,rating\na,1\nb,2\n")
    assert len(os.listdir("out")) == 5


def test_prune_clears_what_a_killed_run_left():
    run("batch - -o out", input=THREE)
    for name in (".ratingsmith-3k9x0q", ".ratingsmith-notes.txt"):
        Path("out", name).write_text("x")
    run("batch - -o out --prune", input=THREE)
    assert [name for name in os.listdir("out") if name[0] == "."] == [".ratingsmith-notes.txt"]


@pytest.mark.parametrize("arguments", ["4 -o --help", "4 --label --scale=2", "4 --label -o a.svg", "4 --alt --shwo"])
def test_a_flag_is_not_a_value(arguments):
    assert "expected a value" in error(arguments) and not os.listdir()


@pytest.mark.parametrize("label", ["--label=--x", "--label -5", "--label '-- sold out --'"])
def test_a_value_may_start_with_a_dash(label):
    assert 'aria-label="-' in text(f"4 {label}")


@pytest.mark.parametrize(
    "options",
    [
        "--theme theme.json --on-color {brand}",
        "--theme theme.json --score-colors 0:blue --on-color {brand}",
        "--tint 1-3:{brand} --tint 2:blue",
        "--no-show-count --count-format {format}",
    ],
)
def test_a_placeholder_means_what_its_cell_would(options):
    Path("theme.json").write_text(json.dumps({"score-colors": "0:red;4:green"}))
    Path("t.csv").write_text("sku,rating,votes,brand,format\na,4.5,9,purple,(%d)\n")
    expected = text("4.5 " + options.replace("{brand}", "purple").replace("{format}", "'(%d)'"))
    run(f"batch t.csv {options} -o out")
    assert Path("out/a.svg").read_text() == text(f"--from t.csv {options}") == expected


def test_text_that_cairo_refuses_stops_no_batch():
    run("batch - --alt {t} --format pdf -o out", input="sku,rating,t\na,4,x\uffff\nb,4,\ufdd0\n".encode())
    assert len(manifest()["images"]) == 2


@pytest.mark.parametrize(
    "table",
    [
        "sku,Rating (out of 10000000000)\nk,4/5\nk,3/5\n",
        "sku,rating\nk,4/1e30\nk,3/1e30\n",
        "sku,rating,bestRating\nk,4,5\nk,4,5\nk,3,1e300\n",
        "sku,rating\nk,4\nk,1e300\n",
    ],
)
def test_a_huge_number_is_an_error(table):
    result = run("batch - -o out", (1, 2), input=table.encode())
    assert b"column" in result.stderr
