import gzip
import json
import shlex
import zipfile
from pathlib import Path

import pytest

from support import ROOT, SHARED_EXPORTS, error, manifest, run, text

REVIEWS = ROOT / "Examples/reviews.csv"
EXPORTS = json.loads(Path(SHARED_EXPORTS, "expected.json").read_text()) if SHARED_EXPORTS else {}


def batch(file, *options, folder="out"):
    run(["batch", str(file), *options, "-o", folder])
    return manifest(folder)["images"]


def plan_of(file, *options):
    return shlex.split(text(["inspect", str(file), *options]).splitlines()[-1])


@pytest.mark.parametrize("name", EXPORTS)
def test_real_exports_need_no_question(name):
    file, expected = Path(SHARED_EXPORTS, name), EXPORTS[name]
    images = batch(file, *expected["options"])
    assert [image["count"] for image in images] == [count for _, count in expected["ratings"]]
    assert [image["value"] for image in images] == pytest.approx([value for value, _ in expected["ratings"]], abs=0.002)
    assert batch(file, *expected["options"], *plan_of(file, *expected["options"]), folder="planned") == images


def test_inspect_explains_each_column_and_ends_with_the_plan():
    lines = text(["inspect", str(REVIEWS)]).splitlines()
    assert next(line for line in lines if line.startswith("state ")).split()[1] == "status"
    assert batch(REVIEWS, *plan_of(REVIEWS), folder="planned") == batch(REVIEWS)


def test_inspect_asks_as_a_batch_does():
    Path("t.csv").write_text("id,name,rating\n1,Kite,5\n1,Drum,2\n")
    assert "Choose one" in error("inspect t.csv")


def test_compressed_tables():
    Path("t.csv.gz").write_bytes(gzip.compress(REVIEWS.read_bytes()))
    with zipfile.ZipFile("t.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(REVIEWS, "export/reviews.csv")
    assert batch("t.csv.gz", folder="a") == batch("t.zip", folder="b") == batch(REVIEWS)
    Path("padded.gz").write_bytes(gzip.compress(REVIEWS.read_bytes()) + bytes(70_000))
    assert batch("padded.gz", folder="c") == batch(REVIEWS)
    Path("cut.gz").write_bytes(Path("t.csv.gz").read_bytes()[:-200])
    assert "cut.gz" in error("batch cut.gz -o cut")


def test_member_of_zip_is_suggested():
    with zipfile.ZipFile("t.zip", "w") as archive:
        archive.writestr("set/links.xml", "<links/>")
        archive.writestr("set/reviews.json", '{"new": [{"rating": 4}], "old": [{"rating": 2}]}')
    assert error("batch t.zip -o out").splitlines()[1].split() == ["--sheet", "'set/reviews.json'"]
    assert "--sheet 'set/reviews.json:old'" in error("batch t.zip -o out --sheet reviews.json")
    images = batch("t.zip", *plan_of("t.zip", "--sheet", "reviews.json:old"))
    assert [image["value"] for image in images] == [2]


def test_options_that_version_0_3_printed_are_accepted():
    printed = (
        "--value '{rating}' --no-count --rows reviews --group-by '{product_handle}' --status '{state}'"
        " --review-id '{review_id}' --zero unrated --decimal-mark point --name '{product_handle}'"
        " --product-title '{product_title}' --max 5"
    )
    assert batch(REVIEWS, *shlex.split(printed), folder="stated") == batch(REVIEWS)
    assert "--status ''" not in text(["inspect", str(REVIEWS), "--status", ""]).splitlines()[-1]


@pytest.mark.parametrize(
    ("name", "content", "word"),
    [
        ("t.parquet", b"PAR1\x15\0\x15", "Parquet"),
        ("t.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "xls"),
    ],
)
def test_other_formats_are_refused_by_name(name, content, word):
    Path("table" + Path(name).suffix).write_bytes(content)
    assert word in error(f"batch table{Path(name).suffix} -o out").split(":", 2)[2]


def test_shards_divide_what_is_kept():
    options = ["--sort", "value desc", "--limit", "3"]
    kept = {image["name"] for image in batch(REVIEWS, *options)}
    for shard in ("1/2", "2/2"):
        run(["batch", str(REVIEWS), *options, "--shard", shard, "-o", "shards"])
    assert {path.stem for path in Path("shards").glob("*.svg")} == kept


def test_a_filter_on_the_stars_of_reviews_is_pointed_out():
    assert "--having" in run(["batch", str(REVIEWS), "--where", "rating>=4", "-o", "out"]).stderr.decode()
