import csv
from collections import Counter
from itertools import islice
from pathlib import Path

import numpy
import pytest
from PIL import Image

from support import ROOT, SHARED_DATA, error, manifest, run, serving

AMBER = (0xF5, 0xA3, 0x00, 255)


def bar_shares(file):
    """How much of each bar is filled, from the top, read along the middle row of pixels."""
    image = numpy.asarray(Image.open(file).convert("RGBA"), dtype=int)
    shares = []
    for row in image[11::22]:
        edges = numpy.flatnonzero(numpy.diff(numpy.concatenate(([0], row[:, 3] > 20, [0]))))
        start, end = max(zip(edges[::2], edges[1::2], strict=True), key=lambda run: run[1] - run[0])
        shares.append((abs(row[start:end] - AMBER).max(axis=1) < 60).sum() / (end - start))
    return shares


def assert_bars(file, counts):
    for share, count in zip(bar_shares(file), counts, strict=True):
        assert share == pytest.approx(count / sum(counts), abs=0.02) and (share > 0) == (count > 0)


def test_bars_from_a_review_export():
    table = ROOT / "Examples/reviews.csv"
    run(f"batch {table} --kind summary --format png -o out")
    rows = [row for row in csv.DictReader(table.open()) if row["state"] == "published"]
    for name in {row["product_handle"] for row in rows}:
        counts = Counter(int(row["rating"]) for row in rows if row["product_handle"] == name)
        assert_bars(f"out/{name}.png", [counts[level] for level in range(5, 0, -1)])


@pytest.mark.skipif(not SHARED_DATA, reason="RATINGSMITH_TEST_DATA is not set")
def test_bars_from_a_catalogue():
    table = Path(SHARED_DATA) / "tables/goodbooks-books.csv"
    run(f"batch {table} --kind summary --format png -o out")
    for row in islice(csv.DictReader(table.open()), 0, None, 37):
        assert_bars(f"out/{row['book_id']}.png", [int(row[f"ratings_{level}"]) for level in range(5, 0, -1)])


@pytest.mark.parametrize(
    "table",
    [
        "sku,ratings_1,ratings_2,ratings_3,ratings_4,ratings_5\na,1,0,,2,1500",
        'sku;5 Stars;4 Stars;3 Stars;2 Stars;1 Star;Rating\na;"1.500";2;0;0;1;5',
        "sku,Excellent,Very good,Average,Poor,Terrible\na,1500,2,0,0,1",
        "sku,5 Sterne,4 Sterne,3 Sterne,2 Sterne,1 Stern\na,1500,2,0,0,1",
        "sku,rating_5,rating_4,rating_3,rating_2,rating_1\na,1500,2,0,0,1",
        "sku,five_star,four_star,three_star,two_star,one_star\na,1500,2,0,0,1",
        '[{"sku":"a","rating":5,"histogram":{"1":1,"2":0,"3":0,"4":2,"5":1500}}]',
    ],
)
def test_level_columns_as_people_name_them(table):
    run("batch - --kind summary -o out", input=table.encode())
    image = manifest()["images"][0]
    assert (image["count"], image["distribution"]) == (1503, {"1": 1, "2": 0, "3": 0, "4": 2, "5": 1500})


def test_percentages_are_not_taken_for_the_count():
    table = b"sku,rating,review_count,five_star,four_star,three_star,two_star,one_star\na,4.2,1234,60,20,10,5,5"
    assert "--level-unit percent" in error("batch - --kind summary -o out", input=table)
    run("batch - --kind summary --format png --level-unit percent -o out", input=table)
    assert manifest()["images"][0]["count"] == 1234 and "distribution" not in manifest()["images"][0]
    assert_bars("out/a.png", [60, 20, 10, 5, 5])


def test_a_tally_of_average_verdicts_is_not_a_rating():
    table = b"sku,Excellent,Very good,Average,Poor,Terrible\na,10,5,1,0,2"
    run("batch - -o out", input=table)
    assert manifest()["images"][0]["value"] == pytest.approx(75 / 18)


def test_numbered_columns_that_count_nothing_give_no_bars():
    table = b"id,rating,judge_1,judge_2,judge_3,judge_4,judge_5\na,4.2,4,4,5,4,4"
    assert b"no bars" in run("batch - --kind summary -o out", input=table).stderr


def test_levels_beyond_the_scale_stop_the_run():
    table = "id," + ",".join(f"votes_{level}" for level in range(1, 11)) + "\na" + ",1" * 10
    assert "--max 10" in error("batch - --kind summary -o out", input=table.encode())


def test_one_product_from_a_file_and_from_the_server():
    Path("t.csv").write_text("sku,rating,count,ratings_1,ratings_2,ratings_3,ratings_4,ratings_5\na,4.5,4,0,0,0,2,2")
    expected = run("summary --distribution 5:2,4:2").stdout
    assert run("summary --from t.csv").stdout == expected
    with serving("--data t.csv") as server:
        assert server.get("/summary/id/a.svg").body == expected
    assert "expected a value to draw" in error("summary")


def test_aspects_from_columns():
    table = b"film,story_rating,acting_rating,music_rating\na,3,1,5"
    run("batch - --kind summary --aspect Story:{story_rating} --aspect Acting:{acting_rating} -o out", input=table)
    assert manifest()["images"][0]["value"] == 2


def test_a_groups_aspects_are_not_taken_from_its_first_review():
    table = b"sku,rating,story\na,3,1\na,4,5"
    run("batch - --kind summary --group-by {sku} --aspect Story:{story} -o out", input=table)
    assert manifest()["images"][0]["aspects"] == {"Story": 3}
