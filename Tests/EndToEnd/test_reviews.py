"""Review exports, what the summary counts, and the output folder."""

import csv
import json
import os
import subprocess
from pathlib import Path

from support import BINARY, ROOT, error, manifest, run, serving, wait_until

REVIEWS = ROOT / "Examples/reviews.csv"


def summary(arguments, status=0, **options):
    return run(arguments, status, **options).stderr.decode()


def test_the_example_gives_one_right_image_for_each_product():
    said = summary(f"batch {REVIEWS} --show-value --show-count -o out")
    assert 'grouped 66 rows by column "product_handle" into 5 ratings' in said
    assert 'left out 3 rows that column "state" says are not public (2 "spam", 1 "pending")' in said
    public = [row for row in csv.DictReader(REVIEWS.open()) if row["state"] == "published"]
    for image in manifest()["images"]:
        stars = [int(row["rating"]) for row in public if row["product_handle"] == image["name"]]
        assert image["distribution"] == {str(level): stars.count(level) for level in range(1, 6)}
        single = run(f"{sum(stars) / len(stars)} --show-value --count {len(stars)}").stdout
        assert Path("out", image["files"][0]).read_bytes() == single


def test_play_console_is_utf16():
    text = "Package Name,Reviewer Language,Star Rating\r\ncom.x,en,5\r\ncom.x,de,2\r\n"
    run("batch - -o out", input=text.encode("utf-16"))
    assert [(image["name"], image["value"], image["count"]) for image in manifest()["images"]] == [("com.x", 3.5, 2)]


def test_a_large_pipe_is_read_like_a_file():
    rows = "".join(f"p{n % 3},{n % 3 + 2},{'x' * 500}\n" for n in range(36_000))
    run("batch - -o out", input=f"sku,rating,body\n{rows}".encode())
    assert [(image["value"], image["count"]) for image in manifest()["images"]] == [(n, 12_000) for n in (2, 3, 4)]


def test_the_summary_counts_what_was_changed():
    said = summary("batch - -o out --clamp", input=b"title,rating\na/b,8\nc,7\nc,3\nd,1\n")
    assert "clamped 2 rows" in said and "numbered 1 repeated name" in said and "changed 1 name" in said
    assert "clamped 1 row" in summary("batch - -o out --clamp", input=b"sku,rating\na,8\na,3\n")
    assert manifest()["images"][0]["value"] == 4


def test_steppers_read_numbers_by_column():
    run("batch - -o out --kind stepper --max 5,000", input=b'id,quantity\na,"2,500"\nb,"1,000"\nc,0\n')
    assert [image["value"] for image in manifest()["images"]] == [2500, 1000, 0]
    assert run("stepper 3 --max 1,000").stdout == run("stepper 3 --max 1000").stdout


def test_stale_images_are_reported_until_they_are_pruned():
    run("batch - -o out --format svg,png", input=b"id,rating\na,1\nb,2\nc,3\n")
    Path("out/mine.svg").write_text("kept")
    table = b"id,rating\na,1\nb,junk\n"
    for _ in range(2):
        assert "3 stale images" in summary("batch - -o out", 1, input=table)
        assert manifest()["stale"] == ["a.png", "b.png", "b.svg", "c.png", "c.svg"]
    os.remove("out/c.png")
    assert "2 stale images" in summary("batch - -o out --prune --dry-run", 1, input=table)
    assert "deleted 2 stale images" in summary("batch - -o out --prune", 1, input=table)
    assert sorted(os.listdir("out")) == ["a.svg", "b.png", "b.svg", "mine.svg", "ratingsmith-manifest.json"]
    assert manifest()["stale"] == ["b.png", "b.svg"]


def test_a_released_manifest_cannot_lead_prune_out_of_the_folder():
    os.mkdir("out")
    files = ["old.svg", "../outside.svg", "notes.txt"]
    for name in files:
        Path("out", name).write_text("x")
    image = {"row": 1, "name": "old", "value": 1, "max": 5, "count": None, "alt": "", "files": files}
    Path("out/ratingsmith-manifest.json").write_text(json.dumps({"version": 1, "images": [image], "errors": []}))
    run("batch - -o out --prune --force", input=b"id,rating\na,1\n")
    assert [Path("out", name).exists() for name in files] == [False, True, True]


def test_a_shard_does_not_prune_what_moved_to_another():
    for table in (b"id,rating\na,1\nb,2\nc,3\n", b"id,rating\nb,2\nc,3\n"):
        for shard in (1, 2):
            run(f"batch - -o out --prune --shard {shard}/2", input=table)
    assert sorted(path.name for path in Path("out").glob("*.svg")) == ["b.svg", "c.svg"]


def test_two_runs_cannot_write_one_manifest():
    # The first run cannot finish while nobody reads its errors.
    Path("t.csv").write_text("id,rating\n" + "".join(f"{n},{'x' if n % 3 == 2 else 1}\n" for n in range(9000)))
    with subprocess.Popen([BINARY, "batch", "t.csv", "-o", "out"], stderr=subprocess.PIPE) as first:
        wait_until(Path("out/0.svg").exists)
        assert "another run is writing" in error("batch - -o out", input=b"id,rating\nz,1\n")
        first.communicate(timeout=60)
    assert not Path("out/z.svg").exists()
    run("batch - -o out", input=b"id,rating\nz,1\n")


def test_the_server_reads_tables_as_a_batch_does():
    with serving(f"--data {REVIEWS} --where rating>=5") as server:
        assert server.get("/badge/id/burr-grinder.svg?show-count").body == run("badge 5 --count 8").stdout
    Path("t.csv").write_text("Export,,\nby,me,today\nsku,pts,note\nx/y,1,\nx-y,5,\n")
    with serving("--data t.csv --value {pts}") as server:
        assert [server.get(f"/rating/id/{name}.svg").body for name in ("x%2Fy", "x-y")] == [run(v).stdout for v in "15"]


def test_arguments_that_cannot_be_meant_are_errors():
    assert "not an option" in error("serve --no-data x")
    assert "not UTF-8" in error(["4", "-o", b"caf\xe9.svg"]) and not os.listdir()
    assert "always written afresh" in error("batch t.csv -o out.zip --prune")


def test_a_filter_that_can_read_no_row_prunes_nothing():
    table = b"id,rating,date\na,4,3 May\n"
    run("batch - -o out", input=table)
    assert "cannot be compared" in error("batch - -o out --prune --where date>=2026", input=table)
    assert Path("out/a.svg").exists()
