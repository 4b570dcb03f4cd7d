"""A batch replaces and deletes only the files that it recorded as its own."""

import json
import os
import signal
import subprocess
from pathlib import Path

import pytest

from support import BINARY, contents, error, manifest, run, wait_until

TABLE = b"sku,rating\na,4.5\nb,3.2\nc,4.1\n"
CHANGED_TABLE = b"sku,rating\na,1.5\nb,1.2\nc,1.1\n"


def assert_refused(arguments, expected_message, table=TABLE):
    before = contents(".")
    assert expected_message in error(arguments, input=table)
    assert contents(".") == before


@pytest.mark.parametrize("options", ["", "--force", "--prune --force", "--dry-run", "--shard 2/2"])
def test_foreign_file_is_not_replaced(options):
    os.mkdir("out")
    Path("out/b.jpg").write_bytes(b"the shop's photograph")
    assert_refused(f"batch - --kind card --format jpeg -o out {options}", "out/b.jpg would be replaced")


@pytest.mark.parametrize(
    "create", [os.mkdir, lambda path: os.symlink("missing", path), lambda path: Path(path).touch()]
)
def test_any_directory_entry_is_foreign(create):
    run("batch - -o out --where sku=a", input=TABLE)
    create("out/b.svg")
    assert_refused("batch - -o out", "--overwrite")


def test_overwrite_takes_file_over():
    os.mkdir("out")
    Path("out/b.svg").write_text("mine")
    run("batch - -o out --overwrite", input=TABLE)
    run("batch - -o out", input=CHANGED_TABLE)
    assert Path("out/b.svg").read_bytes() == run("1.2").stdout


def test_identical_files_need_no_manifest():
    run("batch - -o out --format svg,png", input=TABLE)
    os.remove("out/ratingsmith-manifest.json")
    assert b"6 unchanged" in run("batch - -o out --format svg,png", input=TABLE).stderr


def test_invalid_manifest_is_named_as_cause():
    run("batch - -o out", input=TABLE)
    Path("out/ratingsmith-manifest.json").write_text("{")
    assert_refused("batch - -o out", "ratingsmith-manifest.json cannot be parsed", CHANGED_TABLE)


def test_failed_row_does_not_adopt_foreign_file():
    os.mkdir("out")
    Path("out/b.svg").write_text("mine")
    run("batch - -o out", 1, input=b"sku,rating\na,4.5\nb,soon\nc,4.1\n")
    assert_refused("batch - -o out", "out/b.svg would be replaced")


def test_pruned_name_is_released_by_every_manifest():
    run("batch - -o out --shard 1/1", input=TABLE)
    run("batch - -o out", input=TABLE)
    run("batch - -o out --prune --where sku!=c", input=TABLE)
    Path("out/c.svg").write_text("mine")
    run("batch - -o out --shard 1/1 --prune --where sku!=c", input=TABLE)
    assert Path("out/c.svg").read_text() == "mine"


@pytest.mark.parametrize("shard_order", [(1, 2), (2, 1)])
def test_file_that_moves_between_shards_stays_owned(shard_order):
    for table in (TABLE, b"sku,rating\nb,1.2\nc,1.1\nd,2.2\n", CHANGED_TABLE):
        for shard in shard_order:
            run(f"batch - -o out --shard {shard}/2", input=table)
    assert Path("out/b.svg").read_bytes() == run("1.2").stdout


def test_interrupted_run_owns_only_files_that_it_wrote():
    rows = range(4000)
    Path("t.csv").write_text("id,rating\n" + "".join(f"{n},{'x' if n % 3 == 2 else 1.1}\n" for n in rows))
    # The run cannot finish while nobody reads its errors.
    with subprocess.Popen([BINARY, "batch", "t.csv", "-o", "out"], stderr=subprocess.PIPE) as process:
        wait_until(Path("out/0.svg").exists)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    Path("t.csv").write_text("id,rating\n" + "".join(f"{n},2.2\n" for n in rows[1:]))
    Path("out/3999.svg").write_text("mine")
    assert "out/3999.svg would be replaced" in error("batch t.csv -o out")
    os.remove("out/3999.svg")
    assert b"3,999 images" in run("batch t.csv -o out").stderr
    assert manifest()["stale"] == ["0.svg"]
    assert [name for name in os.listdir("out") if name.startswith(".")] == []
    assert b"3,999 unchanged" in run("batch t.csv -o out").stderr


@pytest.mark.parametrize("options", ["--kind card --format jpeg", "--kind badge"])
def test_change_of_kind_counts_against_prune_guard(options):
    run("batch - -o out", input=TABLE)
    assert_refused(f"batch - -o out {options} --prune", "images of kind rating")
    assert b"had images of kind rating" in run(f"batch - -o out {options}", input=TABLE).stderr
    run(f"batch - -o out {options} --prune --force", input=TABLE)
    assert len(os.listdir("out")) == 4


def test_kind_of_stale_images_is_remembered():
    run("batch - -o out", input=TABLE)
    run("batch - -o out --kind badge --format png", input=TABLE)
    assert_refused("batch - -o out --kind badge --format png --prune", "images of kind rating")


@pytest.mark.parametrize(
    "extra_fields",
    [{}, {"embed": "![](a.svg)", "distribution": {"5": 1}}, {"title": "A", "aspects": {"files": 4}, "schema": "{}"}],
    ids=["0.1.0", "0.2.0", "0.3.0"],
)
def test_directory_of_earlier_release_is_taken_over(extra_fields):
    os.mkdir("out")
    image = {"row": 1, "value": 1, "max": 5, "count": None, "alt": "1 out of 5 stars", "width": 136, "height": 24}
    images = [{**image, **extra_fields, "name": name, "files": [f"{name}.svg"]} for name in "abc"]
    stale = {"stale": [images.pop()["files"][0]]} if extra_fields else {}
    Path("out/ratingsmith-manifest.json").write_text(
        json.dumps({"version": 1, "images": images, "errors": [], **stale})
    )
    for name in "abc":
        Path(f"out/{name}.svg").write_text("<svg/>")
    assert_refused("batch - -o out --kind card --format jpeg --prune", "over half")
    run("batch - -o out --prune", input=TABLE)
    assert Path("out/c.svg").read_bytes() == run("4.1").stdout


def test_run_deletes_only_its_own_preview():
    run("batch - -o out --preview", input=TABLE)
    run("batch - -o out", input=TABLE)
    assert not Path("out/ratingsmith-preview.html").exists()
    run("kit -o out")
    run("batch - -o out", input=TABLE)
    assert Path("out/ratingsmith-preview.html").exists()


@pytest.mark.parametrize("index", ["out/ratingsmith-manifest.json", "out/a.svg", "out"])
def test_index_must_not_be_another_output(index):
    assert_refused(f"batch - -o out --index {index}", "another output")


def test_kit_keeps_foreign_files():
    os.mkdir("site")
    Path("site/sprite.svg").write_text("the site's icons")
    assert_refused("kit -o site", "site/sprite.svg would be replaced")
    run("kit -o site --overwrite")
    run("kit -o site --shape heart")
    assert_refused("kit -o site --name score", "would be replaced")
    os.mkdir("Assets.xcassets")
    Path("Assets.xcassets/Contents.json").write_text('{"properties": {}}')
    run("kit --for xcode -o Assets.xcassets")
    assert Path("Assets.xcassets/Contents.json").read_text() == '{"properties": {}}'


@pytest.mark.parametrize(
    "arguments",
    [
        "badge --from a.json --join b.csv --join c.csv",
        "batch - --kind badge --kind card -o out",
        "batch - -o one -o two",
        "kit --kind badge --kind rating -o out",
        "serve --assets a --assets b",
    ],
)
def test_repeated_input_or_kind_is_error(arguments):
    assert_refused(arguments, "expected 1 value, got 2")
