"""Several inputs, `join`, `limit-per-product`, the forms of `where`, and subdirectories."""

import json
import random
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from pathlib import Path

import pytest

from projects import REVIEWS, build, read_index, write_files, write_project, write_table
from support import contents, error, manifest, run, serving, text, wait_until

CATALOGUE = """Handle,Title,Vendor,Image Src
kettle,Gooseneck kettle,Acme,
kettle,,,first.png
kettle,,,second.png
grinder,Burr grinder,Acme,grinder.png
carafe,Glass carafe,Other,carafe.png
"""
AVERAGES = "handle,average_rating,review_count\nKettle,3.0,6\ncarafe,4.2,5\n"


@pytest.fixture(autouse=True)
def write_tables(in_empty_folder):
    write_files({"reviews.csv": REVIEWS, "products.csv": CATALOGUE, "averages.csv": AVERAGES})


def draw_batch(arguments, *fields, status=0):
    run(f"batch {arguments} -o out --prune --force", status)
    return {
        image["name"]: tuple(image.get(field) for field in fields or ("value", "count"))
        for image in manifest()["images"]
    }


@pytest.mark.parametrize("seed", range(6))
def test_merged_and_joined_ratings_equal_an_independent_count(seed):
    generator = random.Random(seed)
    products = [f"item-{number}" for number in range(30)]
    first = [
        {
            "review_id": f"a{number}",
            "handle": generator.choice(products[:20]),
            "rating": generator.randint(1, 5),
            "state": generator.choice(["published"] * 5 + ["hidden"]),
        }
        for number in range(generator.choice([100, 3_000]))
    ]
    overlap = [
        row | {"state": generator.choice([row["state"]] * 4 + ["hidden"])} for row in generator.sample(first, 40)
    ]
    tens = [
        {
            "product_handle": generator.choice(products[5:25]),
            "score": generator.randint(1, 10),
            "comment": f"Text {number}",
        }
        for number in range(200)
    ]
    averages = [
        {"sku": name, "average_rating": generator.randint(20, 100), "review_count": generator.randint(1, 500)}
        for name in products[15:27]
    ]
    for name, rows in {"first": first, "overlap": overlap, "averages": averages}.items():
        write_table(f"{name}.csv", rows)
    write_files({"tens.json": json.dumps(tens)})
    write_table("products.csv", [{"Handle": name, "Title": name.title()} for name in products])
    inputs = {
        "shop": {"from": ["first.csv", "overlap.csv"], "join": "products.csv"},
        "tens": {"from": "tens.json", "value": "{score}", "max": 10, "join": "products.csv"},
        "averages": {"from": "averages.csv", "max": 100, "join": "products.csv"},
    }
    outputs = {"all": {}, "total": {"total": True}, "bars": {"kind": "summary", "input": ["shop", "tens"]}}
    write_project(outputs, inputs, input=list(inputs))
    build()

    hidden = {row["review_id"] for row in first + overlap if row["state"] == "hidden"}
    votes = defaultdict(list)
    for row in first:
        votes[row["handle"]] += [] if row["review_id"] in hidden else [Fraction(row["rating"])]
    for row in tens:
        votes[row["product_handle"]].append(Fraction(row["score"], 2))
    levels = {name: Counter(map(float, values)) for name, values in votes.items()}
    for row in averages:
        votes[row["sku"]] += [Fraction(row["average_rating"], 20)] * row["review_count"]
    index = read_index()
    found = index["products"]
    assert set(found) == set(products)
    for name, product in found.items():
        mean = pytest.approx(float(sum(votes[name]) / len(votes[name])), abs=1e-8) if votes[name] else None
        assert (product["value"], product["count"], product["title"]) == (mean, len(votes[name]), name.title())
        bars = product["images"]["bars"][0].get("distribution", {})
        assert {float(level): count for level, count in bars.items() if count} == levels.get(name, {})
    everything = [vote for values in votes.values() for vote in values]
    (total,) = index["totals"]["total"]
    assert (total["value"], total["count"]) == (
        pytest.approx(float(sum(everything) / len(everything))),
        len(everything),
    )


def test_the_commands_and_the_server_merge_and_join():
    expected = {"kettle": (3.375, 8), "grinder": (2, 1), "scale": (3, 1), "carafe": (4.2, 5)}
    assert draw_batch("reviews.csv averages.csv") == expected
    image = text(
        "badge --from reviews.csv --from averages.csv --join products.csv --where handle=kettle --label {Title}"
    )
    assert image == text("badge 3.375 --label 'Gooseneck kettle'")
    with serving("--data reviews.csv --data averages.csv --join products.csv --columns Title") as server:
        path = "/badge/id/kettle.svg?label={Title}"
        assert server.get(path).body.decode() == image
        write_files(
            {"products.csv": CATALOGUE.replace("Gooseneck", "Steel"), "averages.csv": AVERAGES.replace("3.0", "5.0")}
        )
        wait_until(lambda: server.get(path).body.decode() == text("badge 4.875 --label 'Steel kettle'"))


def test_inputs_that_cannot_be_merged_are_errors():
    rows = [f"{number},kettle,{{}}" for number in range(9)]
    write_files(
        {
            "copy.csv": REVIEWS,
            "keyless.csv": "rating,author,body\n4,Ann Lee,Fine\n",
            "a.csv": "review_id,handle,rating\n" + "\n".join(row.format(5) for row in rows),
            "b.csv": "review_id,handle,rating\n" + "\n".join(row.format(1) for row in rows),
        }
    )
    assert "same table" in error("batch reviews.csv ./reviews.csv -o out")
    assert "same table" in error("batch reviews.csv copy.csv -o out")
    assert "keyless.csv: no column names the product" in error("batch reviews.csv keyless.csv -o out")
    assert "--review-id ''" in error("batch a.csv b.csv -o out")
    assert not Path("out").exists()
    assert draw_batch("a.csv b.csv --review-id ''") == {"kettle": (3, 18)}


def test_an_average_without_a_count_fails_only_where_it_needs_a_weight():
    write_files(
        {"plain.csv": "handle,average_rating\nkettle,3.5\ncarafe,4.5\n", "other.csv": "sku,average_rating\nx1,3.5\n"}
    )
    assert draw_batch("reviews.csv plain.csv", status=1) == {"grinder": (2, 1), "scale": (3, 1), "carafe": (4.5, None)}
    assert manifest()["errors"][0]["message"].startswith("plain.csv, row 1")
    assert b"other.csv shares no product" in run("batch reviews.csv other.csv --dry-run").stderr


def test_a_review_that_another_file_hides_loses_its_card():
    write_files({"old.csv": "review_id,handle,rating,author,body\n9,scale,5,Ann Lee,Reads to a tenth of a gram\n"})
    assert len(draw_batch("reviews.csv old.csv --kind review")) == 5
    write_files({"reviews.csv": REVIEWS + "9,scale,5,hidden,Ann Lee,Reads to a tenth of a gram\n"})
    run("batch reviews.csv old.csv --kind review -o out")
    assert "9.svg" not in contents("out")


def test_each_input_is_an_entry_of_a_comparison_of_totals():
    expected = text("comparison --entry Shop:3.5:4 --entry Store:3.545454545:11")
    assert (
        text("comparison --from reviews.csv --from averages.csv --total --entry-name Shop --entry-name Store")
        == expected
    )
    run("batch reviews.csv averages.csv --kind comparison --total --entry-name Shop --entry-name Store -o out")
    assert Path("out/total.svg").read_text() == expected


def test_a_catalogue_adds_columns_and_unreviewed_products():
    found = draw_batch("reviews.csv --join products.csv --alt '{Image Src}'", "title", "value", "count", "alt")
    assert found == {
        "kettle": ("Gooseneck kettle", 4.5, 2, "first.png"),
        "grinder": ("Burr grinder", 2, 1, "grinder.png"),
        "scale": (None, 3, 1, "3 out of 5 stars"),
        "carafe": ("Glass carafe", None, 0, "carafe.png"),
    }
    assert b"the catalogue lacks 1 key" in run("batch reviews.csv --join products.csv --dry-run").stderr
    assert draw_batch("reviews.csv --join products.csv --group-by {Vendor}") == {"Acme": (pytest.approx(11 / 3), 3)}
    assert set(draw_batch("reviews.csv --join products.csv --where Vendor=Acme")) == {"kettle", "grinder"}
    # The grinder has a review, so it must not be drawn as having none.
    assert set(draw_batch("reviews.csv --join products.csv --where 'rating>=4'")) == {"kettle", "carafe"}
    assert set(draw_batch("reviews.csv --join products.csv --kind review")) == {"1", "2", "3", "4"}


@pytest.mark.parametrize(
    "catalogue",
    [
        "Handle,Title,Body (HTML),Vendor,Published,Status\nkettle,K,,V,true,active\nnew,N,,V,true,active\nnew,,,,,\n"
        "secret,S,,V,false,active\nsecret-2,S,,V,true,draft\n",
        "SKU,Name,Published\nkettle,K,1\nnew,N,1\nsecret,S,-1\nsecret-2,S,0\n",
        "sku,title,status\nkettle,K,in stock\nnew,N,sold out\nsecret,S,draft\n",
    ],
)
def test_a_catalogue_does_not_publish_its_drafts(catalogue):
    write_files({"products.csv": catalogue})
    assert set(draw_batch("reviews.csv --join products.csv")) == {"kettle", "grinder", "scale", "new"}


def test_a_product_that_the_catalogue_lacks_keeps_its_own_title():
    write_files({"t.csv": "review_id,handle,product_title,rating\n1,kettle,Old name,5\n2,scale,Pocket scale,4\n"})
    found = draw_batch("t.csv --join products.csv", "title")
    assert (found["kettle"], found["scale"]) == (("Gooseneck kettle",), ("Pocket scale",))


def test_a_sort_column_may_be_in_only_one_file():
    write_files({"old.csv": "review_id,handle,rating,helpful,body\n9,scale,5,7,Reads to a tenth of a gram\n"})
    assert list(draw_batch("reviews.csv old.csv --kind review --sort 'helpful desc' --limit 2")) == ["9", "1"]
    assert 'no column "helpfull"' in error("batch reviews.csv old.csv --sort helpfull -o other")


def test_a_catalogue_gives_no_column_a_role():
    write_files({"products.csv": "handle,title,rating,reviews,status\nkettle,Kettle,1.5,90,draft\n"})
    assert draw_batch("reviews.csv --join products.csv --alt {join.rating}", "value", "count", "alt")["kettle"] == (
        4.5,
        2,
        "1.5",
    )


def test_a_join_needs_keys_that_match():
    write_files({"codes.csv": "code,name\nkettle,Kettle\n", "skus.csv": "sku,name\nK1,Kettle\n"})
    assert "no key in" in error("batch reviews.csv --join skus.csv -o out")
    assert 'no column "Code2"' in error("batch reviews.csv --join codes.csv --join-on '{handle}={Code2}' -o out")
    assert draw_batch("reviews.csv --join codes.csv --join-on '{handle}={code}'", "title")["kettle"] == ("Kettle",)
    assert "reads it" in error("batch reviews.csv --join products.csv -o out --index products.csv")


def test_limit_per_product_follows_sort():
    assert list(draw_batch("reviews.csv --kind review --sort rating --limit-per-product 1")) == ["3", "4", "2"]
    assert list(draw_batch("reviews.csv --kind review --sort 'rating desc' --limit-per-product 1 --limit 2")) == [
        "1",
        "4",
    ]
    assert "--kind review" in error("batch reviews.csv --limit-per-product 1 -o other")


@pytest.mark.parametrize(
    "spelling", ["%Y-%m-%d", "%Y-%m-%dT%H:%M:%SZ", "%d.%m.%Y", "%m/%d/%Y", "%d/%m/%Y", "%b %d, %Y"]
)
def test_a_relative_date_counts_from_today(spelling):
    days = {
        "a": datetime.now(UTC) - timedelta(3),
        "b": datetime.now(UTC) - timedelta(45),
        "c": datetime(2020, 1, 25, tzinfo=UTC),
    }
    write_table(
        "t.csv", [{"sku": name, "average_rating": 4.5, "date": day.strftime(spelling)} for name, day in days.items()]
    )
    for condition, expected in {">=-30d": "a", ">=-1w": "a", ">=-3m": "ab", "<-1y": "c"}.items():
        assert "".join(draw_batch(f"t.csv --where 'date{condition}'")) == expected


def test_contains_ignores_letter_case():
    assert list(draw_batch("reviews.csv --kind review --where 'body~HANDLE|jam'")) == ["2", "3"]
    assert list(draw_batch("reviews.csv --kind review --where 'body!~handle'")) == ["1", "3", "4"]


def test_only_a_literal_slash_makes_a_subdirectory():
    write_files({"t.csv": "type,sku,average_rating\ntools,a/b,4.5\n../..,c,4.5\n/etc,..,4.5\n,d,4.5\ntools,A/B,4.5\n"})
    run("batch t.csv --name '{type}/{sku}' --base-url /r --index i.json -o out")
    images = {"tools/a-b.svg", "c.svg", "row-3.svg", "d.svg", "tools/A-B-2.svg"}
    assert set(contents("out")) == images | {"ratingsmith-manifest.json"}
    assert json.loads(Path("i.json").read_text())["tools/a/b"]["url"] == "/r/tools/a-b.svg"
    run("batch t.csv --name '../{sku}' -o out --prune --force")
    assert not Path("out/tools").exists() and "a-b.svg" in contents("out")
