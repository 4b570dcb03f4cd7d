import io
import json
import os
import re
import resource
import signal
import subprocess
import tarfile
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest

from support import BINARY, SHARED_DATA, contents, error, manifest, run, wait_until

needs_data = pytest.mark.skipif(not SHARED_DATA, reason="RATINGSMITH_TEST_DATA is not set")


def write_table(rows):
    Path("t.csv").write_text(
        "title,rating,votes\n" + "".join(f"Ünï {n % 40},{n * 77 % 500 / 100},{n}\n" for n in range(1, rows + 1))
    )


def test_manifest_and_files():
    Path("t.csv").write_text("sku,stars,reviews\nA,4.34,12\nB,,\nC,oops,1\n")
    message = error("batch t.csv -o out --format svg,png --scale 1,2", 1)
    assert 't.csv, row 3, column "stars": "oops" is not a rating' in message
    found = manifest()
    assert found["version"] == 1 and [entry["row"] for entry in found["errors"]] == [3]
    assert found["images"][0] == {
        "row": 1, "name": "A", "value": 4.34, "max": 5, "count": 12, "alt": "4.3 out of 5 stars",
        "width": 136, "height": 24, "files": ["A.svg", "A.png", "A@2x.png"],
    }  # fmt: skip
    assert (found["images"][1]["value"], found["images"][1]["count"]) == (None, None)
    assert Path("out/A@2x.png").read_bytes() == run("4.34 --format png --scale 2").stdout


@pytest.mark.parametrize(
    ("options", "single"),
    [
        ("--kind badge --show-count --label {t}", "badge 4 --count 9 --label R&D"),
        ("--kind stepper --title {t} --value {rating}", "stepper 4 --title R&D"),
        ("--count {votes} --max {top} --label '{{{t}}}'", "4 --count 9 --max 7 --label {R&D}"),
        ("--value {rating}/{top} --theme t.json", "4/7 --on-color red --count 9"),
    ],
)
def test_rows_draw_what_single_commands_do(options, single):
    Path("t.json").write_text('{"on-color": "red", "show-count": true}')
    run(f"batch - -o out {options}", input=b"rating,votes,t,top\n4,9,R&D,7\n")
    assert Path("out/1.svg").read_bytes() == run(single).stdout


def test_wrong_options_and_dry_runs_write_nothing():
    write_table(3)
    assert "Did you mean {title}?" in error("batch t.csv -o out --label {titel}")
    assert "not installed" in error("batch t.csv -o out --label {title} --font Nope")
    assert "16,384" in error("batch t.csv -o out --scale 500")
    assert b"would write 3 images" in run("batch t.csv -o out --dry-run").stderr
    assert os.listdir() == ["t.csv"]


def test_encodings():
    for encoding, option in (("utf-16", ""), ("utf-8-sig", ""), ("cp1252", "--encoding windows-1252")):
        run(f"batch - -o {encoding} {option}", input="name;note\nCafé;4,5\n".encode(encoding))
        assert manifest(encoding)["images"][0]["name"] == "Café"
    run("batch - -o latin --encoding latin1", input="name;note\nit’s;4,5\n".encode("cp1252"))
    assert manifest("latin")["images"][0]["name"] == "it’s"
    assert re.search("line 2: .*--encoding", error("batch - -o out", input="name;note\nCafé;4,5\n".encode("cp1252")))


def test_endless_stream_is_refused():
    assert "expected a table, got a device" in error("batch /dev/zero -o out", timeout=60)
    assert "expected a table, got a device" in error("batch /dev/urandom -o out", timeout=60)
    assert "expected a table, got a device" in error("batch - -o out", input=bytes(20_000_000))


def test_index_is_valid_yaml_and_json_ld_needs_title():
    Path("t.csv").write_text("sku,title,rating,reviews\na,x\x92\x7f\u2028\uffffy,4.5,2\nb,,4,1\n")
    assert b"no JSON-LD for 1 image without a title" in run("batch t.csv -o out --index i.json --schema Product").stderr
    index = Path("i.json").read_text()
    assert index.isascii() and json.loads(index)["a"]["title"] == "x\x92\x7f\u2028\uffffy"
    assert ["schema" in entry for entry in json.loads(index).values()] == [True, False]


def test_workbook():
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("R&D")
    for row in (
        ["Our ratings"],
        [],
        ["SKU", None, "Rating", "Votes"],
        [7, None, 4.3, 1234],
        [8, None, 0.86, "1.234"],
        [9, "x", date(2026, 4, 5)],
        [10, None, "=1+1"],
    ):
        sheet.append(row)
    sheet["C5"].number_format = "0%"
    sheet["A4"].number_format = "000"
    book.save("t.xlsx")
    message = error("batch t.xlsx -o out --max 5", 1)
    assert 'sheet "R&D"' in message and '"2026-04-05" is not a rating' in message and "never calculated" in message
    assert [(i["name"], i["value"], i["max"], i["count"]) for i in manifest()["images"]] == [
        ("007", 4.3, 5, 1234),
        ("8", 86, 100, 1234),
    ]
    assert "no rows" in error("batch t.xlsx -o out --sheet 1")
    Path("cut.xlsx").write_bytes(Path("t.xlsx").read_bytes()[:900])
    assert "damaged" in error("batch cut.xlsx -o out")


def test_jobs_shards_and_sinks_agree():
    write_table(500)
    batch = "batch t.csv --format svg,png --show-count"
    for arguments in ("-o one --jobs 1", "-o eight --jobs 8", "-o all.zip"):
        run(f"{batch} {arguments}")
    whole = contents("one")
    assert len(whole) == 1001 and contents("eight") == whole
    zipfile.ZipFile("all.zip").extractall("unzipped")
    with tarfile.open(fileobj=io.BytesIO(run(f"{batch} -o -").stdout)) as tar:
        assert contents("unzipped") == whole == {member.name: tar.extractfile(member).read() for member in tar}

    subprocess.run(
        f"parallel --will-cite {BINARY} {batch} -o shards --shard {{}}/3 ::: 1 2 3",
        shell=True,
        check=True,
        capture_output=True,
    )
    shards = contents("shards")
    entries = [
        entry
        for number in (1, 2, 3)
        for entry in json.loads(shards.pop(f"ratingsmith-manifest-{number}.json"))["images"]
    ]
    assert (
        sorted(entries, key=lambda entry: entry["row"]) == json.loads(whole.pop("ratingsmith-manifest.json"))["images"]
    )
    assert shards == whole


def test_a_rerun_touches_only_what_changed():
    Path("t.csv").write_text("id,rating\na,1\nb,2\n")
    run("batch t.csv -o out")
    Path("out/mine.txt").write_text("kept")
    before = os.stat("out/a.svg")
    Path("t.csv").write_text("id,rating\na,1\nb,3\n")
    assert b"Wrote 1 image to out; 1 unchanged" in run("batch t.csv -o out").stderr
    assert os.stat("out/a.svg").st_ctime_ns == before.st_ctime_ns and Path("out/mine.txt").exists()
    assert Path("out/b.svg").read_bytes() == run("3").stdout


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL, None])
def test_a_rerun_completes_a_stopped_run(stop):
    # The errors of every third row fill the pipe, so the run cannot finish before the signal arrives.
    rows = "".join(f"{n},{'x' if n % 3 == 0 else n * 77 % 500 / 100},{n}\n" for n in range(1, 4001))
    Path("t.csv").write_text("id,rating,votes\n" + rows)
    batch = "batch t.csv --scale 3 --show-count -o"
    run(f"{batch} whole", 1)
    if stop:
        with subprocess.Popen([BINARY, *batch.split(), "out"], stderr=subprocess.PIPE) as process:
            wait_until(Path("out/1@3x.png").exists)
            process.send_signal(stop)
            assert process.wait(20) == -stop
    else:
        # A limit on file size stands in for a full disk.
        assert "cannot write" in error(
            f"{batch} out", 1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
        )
    written = contents("out")
    del written[".ratingsmith-journal.tsv"]
    assert written.items() < contents("whole").items()
    run(f"{batch} out", 1)
    assert contents("out") == contents("whole")


def test_contact_sheet_keeps_text_as_text(show):
    Path("t.csv").write_text(
        "name,rating\n<img src=x onerror=alert(1)> #1%,4\nb,<script>x()</script>\n" + "c,1\n" * 2100
    )
    run("batch t.csv -o out --preview --label {name} --no-group-by", 1)
    page = show(Path("out/ratingsmith-preview.html").resolve().as_uri())
    assert page.locator("img").count() == 2000 and page.locator("script").count() == 0
    assert "<script>x()</script>" in page.inner_text("details")
    page.wait_for_function("document.images[0].naturalWidth > 136")


def test_contact_sheet_shortens_a_mean():
    Path("t.csv").write_text("sku,rating\na,5\na,5\na,4\n")
    run("batch t.csv -o out --preview")
    assert "Row 1: 4.666<" in Path("out/ratingsmith-preview.html").read_text()


@needs_data
@pytest.mark.parametrize(
    ("arguments", "count", "unrated", "bad_rows", "rows"),
    [
        (
            "goodbooks-books.csv --name {title}",
            300,
            0,
            [],
            {1: {"value": 4.34, "count": 4780653}, 295: {"name": "11-22-63"}},
        ),
        ("googleplaystore.csv", 299, 11, [296], {24: {"value": None}}),
        ("imdb-title.ratings.tsv --max 10", 18, 0, [], {6: {"value": 9.3, "count": 2711899}}),
        ("imdb-top250.xlsx --max 10", 250, 0, [], {1: {"value": 9.2}}),
        ("imdb-schemaorg-jsonld.json", 55, 0, [], {1: {"value": 8.2, "max": 10, "count": 123512}}),
        ("amazon-in-ps5.csv", 16, 0, [10, 12], {1: {"value": 3.9}, 14: {"count": 4570}}),
        ("amazon-fr-semicolon.csv --name {name}", 300, 32, [], {1: {"value": 4.7}, 19: {"count": 3786}}),
        ("yelp-business-jsonlines.json", 33, 0, [], {1: {"value": 3, "count": 15}}),
        ("letterboxd-glyphs.csv", 300, 3, [], {3: {"value": 3.5}, 291: {"value": 0.5}, 157: {"value": None}}),
        ("fakestore-utf16.json", 20, 0, [], {1: {"value": 3.9, "count": 120}}),
    ],
)
def test_real_tables(arguments, count, unrated, bad_rows, rows):
    run(f"batch {SHARED_DATA}/tables/{arguments} -o out", 1 if bad_rows else 0)
    images = {image["row"]: image for image in manifest()["images"]}
    assert len(images) == len(list(Path("out").glob("*.svg"))) == count
    assert sum(image["value"] is None for image in images.values()) == unrated
    assert [entry["row"] for entry in manifest()["errors"]] == bad_rows
    assert all(expected.items() <= images[row].items() for row, expected in rows.items())


@needs_data
def test_real_table_equals_single_commands():
    options = "--value {average_rating} --name {book_id} --format svg,png"
    run(f"batch {SHARED_DATA}/tables/goodbooks-books.csv {options} -o out")
    singles = {(image["value"], kind): None for image in manifest()["images"] for kind in ("svg", "png")}
    singles = {(value, kind): run(f"{value} --format {kind}").stdout for value, kind in singles}
    assert len(os.listdir("out")) == 601
    assert all(
        Path("out", name).read_bytes() == singles[image["value"], name[-3:]]
        for image in manifest()["images"]
        for name in image["files"]
    )
    assert (
        "--max 10" in error(f"batch {SHARED_DATA}/tables/imdb-title.ratings.tsv -o none") and not Path("none").exists()
    )


def test_a_shard_with_no_rows_and_a_shared_archive():
    write_table(1)
    run("batch t.csv -o out --shard 2/2", timeout=60)
    assert json.loads(Path("out/ratingsmith-manifest-2.json").read_text())["images"] == []
    assert "replace the others" in error("batch t.csv -o out.zip --shard 1/2")


def test_a_zip_with_too_many_members_for_the_plain_format():
    names = [f"größe-{number}" for number in range(66_000)]
    Path("t.csv").write_text("id,rating\n" + "".join(f"{name},4\n" for name in names))
    run("batch t.csv -o out.zip")
    subprocess.run(["unzip", "-tq", "out.zip"], check=True)
    with zipfile.ZipFile("out.zip") as archive:
        assert archive.namelist() == [f"{name}.svg" for name in names] + ["ratingsmith-manifest.json"]
        last = archive.getinfo(f"{names[-1]}.svg")
        assert archive.read(last) == run("4").stdout and last.compress_size < last.file_size


@pytest.mark.parametrize("name", ["out.zip", "out.tar"])
def test_an_archive_is_the_same_in_every_time_zone(name):
    Path("t.csv").write_text("id,rating\na,4\n")
    archives = set()
    for zone in ("UTC0", "EAST-14", "WEST+11:30"):
        run(f"batch t.csv -o {name}", env={"TZ": zone})
        archives.add(Path(name).read_bytes())
    assert len(archives) == 1
