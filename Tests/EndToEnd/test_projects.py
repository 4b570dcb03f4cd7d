"""`build` and `init`: the layout, the index, the lock file, errors, and what a failure must not lose."""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest
import yaml

from projects import REVIEWS, build, read_index, serve_files, snapshot_files, write_files, write_project
from support import BINARY, ROOT, SHARED_EXPORTS, blocks, contents, error, run, text, wait_until

APP = '[{"name": "App", "rating": 4.5, "reviews": 200}]'
EXPORTS = json.loads(Path(SHARED_EXPORTS, "expected.json").read_text()) if SHARED_EXPORTS else {}
HEAD = "output: out\ninputs:\n  shop: reviews.csv\n"


@pytest.fixture(autouse=True)
def write_reviews(in_empty_folder):
    write_files({"reviews.csv": REVIEWS, "app.json": APP})


def test_each_output_has_its_directory_and_its_entries_in_the_index():
    outputs = {
        "stars": {"input": "shop", "show-count": True},
        "good": {"input": "shop", "where": "rating>=5"},
        "summaries": {"input": "shop", "kind": "summary", "schema": "Product", "matrix": {"locale": ["en", "de"]}},
        "quotes": {"input": "shop", "kind": "review", "sort": "rating desc", "limit-per-product": 1},
        "trust": {"input": "shop", "kind": "badge", "total": True},
        "stores": {"input": ["shop", "app"], "kind": "comparison", "total": True},
    }
    inputs = {
        "shop": {"from": "reviews.csv", "product-title": "{handle}"},
        "app": {"from": "app.json", "entry-name": "App Store"},
    }
    write_project(outputs, inputs, **{"base-url": "/r"})
    build()
    products = ["grinder", "kettle", "scale"]
    assert set(contents("out")) == {
        *(f"{directory}/{name}.svg" for directory in ("stars", "summaries/en", "summaries/de") for name in products),
        *("good/kettle.svg", "quotes/1.svg", "quotes/3.svg", "quotes/4.svg", "trust/total.svg", "stores/total.svg"),
    }
    index = read_index()
    assert list(index["products"]) == products
    kettle = index["products"]["kettle"]
    assert (kettle["value"], kettle["label"], kettle["count"], kettle["url"]) == (4.5, "4.5", 2, "/r/stars/kettle.svg")
    assert json.loads(kettle["schema"])["aggregateRating"]["ratingCount"] == 2
    assert kettle["images"]["good"][0]["value"] == 5
    assert [(image["locale"], image["url"]) for image in kettle["images"]["summaries"]] == [
        ("en", "/r/summaries/en/kettle.svg"),
        ("de", "/r/summaries/de/kettle.svg"),
    ]
    assert [image["file"] for image in kettle["images"]["quotes"]] == ["quotes/1.svg"]
    assert (index["totals"]["trust"][0]["value"], index["totals"]["trust"][0]["count"]) == (3.5, 4)
    assert all(word in index["totals"]["stores"][0]["alt"] for word in ("shop", "3.5", "App Store", "4.5"))
    assert not any(
        word in Path(name).read_text() for name in ("index.json", "ratingsmith.lock") for word in ("Tom", "Okafor")
    )


def test_an_output_equals_the_same_batch():
    write_project({"cards": {"kind": "card", "format": ["png", "svg"], "theme": {"brand-color": "teal"}}})
    build()
    run("batch reviews.csv --kind card --format png,svg --brand-color teal -o batch")
    os.remove("batch/ratingsmith-manifest.json")
    assert contents("out/cards") == contents("batch")


def test_top_level_options_apply_to_the_kinds_that_have_them():
    write_files({"theme.yaml": "rating:\n  item-size: 10\n"})
    write_project({"stars": {}, "badges": {"kind": "badge"}}, style="flat-square", theme="theme.yaml")
    build()
    assert read_index()["products"]["scale"]["height"] == 10
    assert Path("out/badges/scale.svg").read_text() == text("badge 3 --style flat-square")


def test_paths_are_relative_to_the_project_and_a_clone_is_up_to_date(tmp_path):
    write_project({"stars": {"on-icon": "icon.svg"}}, output=str(tmp_path / "site/out"))
    shutil.copy(ROOT / "Fixtures/Icons/flame.svg", "icon.svg")
    Path("site").mkdir()
    for name in ("ratingsmith.yaml", "reviews.csv", "icon.svg"):
        shutil.move(name, "site")
    build("--project site/ratingsmith.yaml")
    assert str(tmp_path) not in Path("site/ratingsmith.lock").read_text()
    shutil.copytree("site", "clone", copy_function=shutil.copy)
    Path("clone/ratingsmith.yaml").write_text(
        Path("site/ratingsmith.yaml").read_text().replace(f"{tmp_path}/site/", "")
    )
    assert "up to date" in build("--check", cwd="clone")


@pytest.mark.parametrize(
    ("project", "expected"),
    [
        (HEAD + "outputs:\n  a: {}\n  b:\n    show-valeu: true\n", ["line 7", "show-valeu", "show-value"]),
        (HEAD + "outputs:\n  a: {}\n  b:\n    item-size: big\n", ["line 7", "item-size"]),
        (HEAD + "outputs:\n  a: {}\n  b:\n    items: 0\n", ["line 7", "items"]),
        (HEAD + "outputs:\n  a: {}\n  b:\n    label: '{nope}'\n", ["line 7", "label", "no column"]),
        (HEAD + "outputs:\n  a:\n    label: {handle}\n", ["line 6", "label", '"{handle}"']),
        (HEAD + "outputs:\n  a:\n    label: {handle} only\n", ["line 6", "quotes"]),
        (HEAD + "outputs:\n  a:\n    on-color: #ff0000\n", ["line 6", "on-color", "quotes"]),
        (HEAD + "outputs:\n  a:\n    frame: story\n", ["line 6", "frame"]),
        (HEAD + "outputs:\n  a:\n    input: shops\n", ["line 6", "input", "shops"]),
        (HEAD + "outputs:\n  a:\n    join: x.csv\n", ["line 6", "join", "an input"]),
        (HEAD + "outputs:\n  a:\n    matrix: {locale: [en, EN]}\n", ["line 6", "locale", "same directory"]),
        (HEAD + "outputs:\n  a:\n    theme:\n      colour: red\n", ["line 7", "colour"]),
        (HEAD + "outputs:\n  ../a: {}\n", ["line 5", "../a"]),
        (HEAD + "outputs:\n  a: {}\nversion: 2\n", ["line 6", "version"]),
        (HEAD + "outputs:\n  a: {}\nbase-url: https://${HOME}/\n", ["line 6", "base-url", "publishes"]),
        (HEAD + "outputs:\n  a: {}\nindex: reviews.csv\n", ["reviews.csv", "reads it"]),
        (HEAD + "outputs:\n  a: {}\nindex: app.json\n", ["app.json", "not an index"]),
        (HEAD + "  b: {from: app.json, sort: value}\noutputs:\n  a: {}\n", ["line 4", "sort", "an output"]),
        (HEAD + "  b: app.json\noutputs:\n  a: {}\n", ["line 6", "expected the key input"]),
        (HEAD, ["outputs", "missing"]),
        ("- a\n", ["one mapping"]),
    ],
)
def test_a_bad_project_names_its_line_and_key_and_writes_nothing(project, expected):
    write_files({"ratingsmith.yaml": project})
    before = snapshot_files()
    message = error("build")
    assert all(part in message for part in expected), message
    assert snapshot_files() == before and not Path("out").exists()


@pytest.mark.parametrize(
    "export",
    [
        None,
        "",
        "<html><body>Sign in</body></html>",
        REVIEWS.splitlines()[0],
        "\n".join(REVIEWS.splitlines()[:3]),
        REVIEWS + '5,scale,1,published,Ann Lee,"It stops',
        REVIEWS.replace("rating", "weight"),
    ],
)
def test_a_failed_input_keeps_its_outputs_and_their_index_entries(export):
    outputs = {"stars": {"input": "shop"}, "trust": {"input": "shop", "total": True}, "app": {"input": "app"}}
    inputs = {"shop": "reviews.csv", "app": "app.json"}
    write_project(outputs, inputs)
    build()
    images, index = snapshot_files("out/stars") | snapshot_files("out/trust"), read_index()
    os.remove("reviews.csv")
    write_files({"app.json": APP.replace("4.5", "4.0")} | ({} if export is None else {"reviews.csv": export}))
    assert "left unchanged: stars and trust" in build(status=1)
    assert snapshot_files("out/stars") | snapshot_files("out/trust") == images
    assert read_index()["products"]["App"]["value"] == 4
    assert read_index()["products"] | {"App": index["products"]["App"]} == index["products"]
    assert read_index()["totals"] == index["totals"]


def test_the_guard_counts_products_before_selection():
    write_project({"stars": {}})
    build()
    write_project({"best": {"sort": "value desc", "limit": 1}})
    write_files({"out/stars/notes.txt": "mine", "out/stars/logo.svg": "mine"})
    build()
    assert set(contents("out")) == {"best/kettle.svg", "stars/notes.txt", "stars/logo.svg"}
    write_files({"reviews.csv": "\n".join(REVIEWS.splitlines()[:3])})
    assert "lost 2 of 3 products" in build(status=1)
    build("--force")
    assert list(read_index()["products"]) == ["kettle"]


def test_a_truncated_export_does_not_make_a_catalogue_unrated():
    write_files({"products.csv": "handle,title\nkettle,Kettle\ngrinder,Grinder\nscale,Scale\n"})
    write_project({"stars": {}}, {"shop": {"from": "reviews.csv", "join": "products.csv"}})
    build()
    write_files({"reviews.csv": "\n".join(REVIEWS.splitlines()[:3])})
    assert "over half" in build(status=1)
    write_files({"reviews.csv": REVIEWS, "products.csv": "handle,title\nkettle,Kettle\n"})
    assert "the catalogue" in build(status=1)


def test_a_renamed_output_keeps_its_images_while_its_input_fails():
    inputs = {"shop": "reviews.csv", "app": "app.json"}
    write_project({"stars": {"input": "shop"}, "app": {"input": "app"}}, inputs)
    build()
    write_project({"renamed": {"input": "shop"}, "app": {"input": "app"}}, inputs)
    os.remove("reviews.csv")
    build(status=1)
    assert len(contents("out/stars")) == 3


def test_a_row_that_fails_keeps_its_image_and_its_index_entry():
    write_files({"reviews.csv": "sku,rating,reviews\na,4.5,3\nb,3.5,2\n"})
    write_project({"stars": {}})
    build()
    index = read_index()
    write_files({"reviews.csv": "sku,rating,reviews\na,4.5,3\nb,soon,2\n"})
    assert "row 2" in build(status=1)
    assert Path("out/stars/b.svg").exists() and read_index() == index


def test_named_outputs_leave_the_others_alone():
    write_project({"stars": {}, "badges": {"kind": "badge"}})
    build()
    badges = snapshot_files("out/badges")
    write_files({"reviews.csv": REVIEWS.replace("scale,3", "scale,1")})
    build("stars")
    images = read_index()["products"]["scale"]["images"]
    assert snapshot_files("out/badges") == badges and (images["stars"][0]["value"], images["badges"][0]["value"]) == (
        1,
        3,
    )
    assert "stars and badges" in error("build star")


def test_a_file_that_the_lock_does_not_list_is_not_replaced():
    write_project({"badges": {"kind": "badge"}, "stars": {}})
    write_files({"out/stars/kettle.svg": "mine"})
    assert "--overwrite" in error("build")
    assert contents("out") == {"stars/kettle.svg": b"mine"}
    build("--overwrite")
    write_files({"ratingsmith.lock": "<<<<<<< HEAD\n"})
    assert "ratingsmith.lock" in error("build")


def test_a_batch_is_taken_over():
    run("batch reviews.csv -o out/stars --format svg,png --preview --index index.json")
    write_project({"stars": {"show-value": True}})
    build()
    assert set(contents("out")) == {f"stars/{name}.svg" for name in ("kettle", "grinder", "scale")}


@pytest.mark.parametrize("damage", ["", "5,kettle,4,unheard-of,Ann Lee,Fine for the price that I paid\n"])
def test_a_withdrawn_review_leaves_the_site_even_if_its_input_fails(damage):
    write_project({"quotes": {"kind": "review"}})
    build()
    write_files({"reviews.csv": REVIEWS.replace("2,published", "2,hidden") + damage})
    build("--check", status=1)
    assert Path("out/quotes/3.svg").exists()
    build(status=1 if damage else 0)
    assert set(contents("out")) == {"quotes/1.svg", "quotes/2.svg", "quotes/4.svg"}
    assert ("grinder" in read_index()["products"]) == bool(damage)
    assert "jammed" not in Path("index.json").read_text() and "Pours" in Path("index.json").read_text()


def test_a_url_is_fetched_once_and_its_secrets_are_never_written(monkeypatch):
    monkeypatch.setenv("TOKEN", "s3cr&t-token")
    monkeypatch.setenv("KEY", "h3ader-key")
    files = {"/export": REVIEWS.encode()}
    with serve_files(files) as (origin, requests):
        source = {"from": origin + "/export?token=${TOKEN}", "headers": {"Authorization": "Bearer ${KEY}"}}
        write_project({"stars": {}, "quotes": {"kind": "review"}, "trust": {"total": True}}, {"shop": source})
        messages = build()
        ((path, _, headers),) = requests
        assert (path, headers["Authorization"]) == ("/export?token=s3cr%26t-token", "Bearer h3ader-key")
        for body in ("error,s3cr&t-token,h3ader-key\n1,2,3\n", REVIEWS.replace("kettle,5", "kettle,h3ader-key")):
            files["/export"] = body.encode()
            messages += build(status=1)
        monkeypatch.delenv("KEY")
        assert '"KEY"' in build(status=1)
    written = messages + Path("index.json").read_text() + Path("ratingsmith.lock").read_text()
    assert "s3cr" not in written and "h3ader" not in written, messages


def test_a_source_is_an_input():
    files = {"/42": b'{"score": 9, "votes": 12}'}
    with serve_files(files) as (origin, _):
        store = {"url": origin + "/{id}", "value": "{score}", "count": "{votes}", "max": 10}
        write_files({"sources.json": json.dumps({"store": store})})
        inputs = {"shop": "reviews.csv", "app": {"from": "store:42", "sources": "sources.json"}}
        write_project(
            {"app": {"input": "app", "kind": "badge"}, "all": {"input": ["shop", "app"], "total": True}}, inputs
        )
        build()
        merged = text("--from reviews.csv --from store:42 --sources sources.json --total")
        index = read_index()
        files.clear()
        build(status=1)
    assert (index["products"]["42"]["value"], index["products"]["42"]["max"]) == (9, 10)
    assert (index["totals"]["all"][0]["value"], index["totals"]["all"][0]["count"]) == (4.25, 16)
    assert Path("out/all/total.svg").read_text() == merged
    assert read_index() == index and Path("out/app/42.svg").exists()


@pytest.mark.parametrize("file_count", [1, 700, 1_600])
def test_the_build_after_a_kill_completes(file_count):
    rows = "".join(f"p{number},{1 + number % 40 / 10},{number + 1}\n" for number in range(1_500))
    write_files({"reviews.csv": "sku,rating,reviews\n" + rows})
    write_project({"stars": {"show-count": True}, "badges": {"kind": "badge"}, "more": {"kind": "summary"}})
    with subprocess.Popen([BINARY, "build"], stderr=subprocess.DEVNULL) as process:
        wait_until(lambda: sum(len(names) for *_, names in os.walk("out")) >= file_count, interval=0.001)
        process.kill()
    assert all(ElementTree.parse(path) for path in Path("out").rglob("*.svg"))
    write_project({"stars": {"show-value": True}})
    build()
    killed = contents(".")
    shutil.rmtree("out")
    os.remove("ratingsmith.lock")
    build()
    assert killed == contents(".")


def test_watch_rebuilds_after_each_change_and_survives_a_bad_project():
    def has_value(value):
        return Path("index.json").exists() and read_index()["products"]["scale"]["value"] == value

    write_project({"stars": {}})
    with open("log", "w") as log, subprocess.Popen([BINARY, "build", "--watch"], stderr=log) as process:
        try:
            wait_until(lambda: has_value(3))
            write_files({"reviews.csv": REVIEWS.replace("scale,3", "scale,1")})
            wait_until(lambda: has_value(1))
            write_project({"stars": {"theme": "theme.yaml"}})
            wait_until(lambda: "cannot read theme.yaml" in Path("log").read_text())
            write_files({"theme.yaml": "item-size: 10\n"})
            wait_until(lambda: read_index()["products"]["scale"]["height"] == 10)
        finally:
            process.send_signal(signal.SIGINT)
    assert process.returncode == 0


def test_init_never_replaces_a_project_and_pins_the_schema():
    run("init reviews.csv app.json")
    assert "never replaces" in error("init reviews.csv")
    build()
    assert set(contents("ratings")) == {"stars/kettle.svg", "stars/grinder.svg", "stars/scale.svg", "app-stars/App.svg"}
    write_files({"reviews.csv": REVIEWS.replace("state", "colour")})
    assert 'no column "state"' in build(status=1)


def test_the_examples_that_init_writes_can_be_switched_on():
    run("init reviews.csv")
    lines = Path("ratingsmith.yaml").read_text().splitlines()
    write_files({"ratingsmith.yaml": "\n".join(line.replace("# ", "") if ": {" in line else line for line in lines)})
    build()
    assert {"quotes/1.svg", "summaries/kettle.svg", "trust/total.svg"} < set(contents("ratings"))


@pytest.mark.parametrize("name", EXPORTS)
def test_init_and_build_give_the_ratings_of_an_export(name):
    run(["init", f"{SHARED_EXPORTS}/{name}", *EXPORTS[name]["options"]])
    jsonschema.validate(yaml.safe_load(Path("ratingsmith.yaml").read_text()), json.loads(text("manual schema")))
    build()
    index = json.loads(Path("ratings.json").read_text())
    lists = [product["images"]["stars"] for product in index["products"].values()] or [index["totals"]["stars"]]
    found = sorted((image["value"] or 0, image["count"] or 0) for images in lists for image in images)
    expected = sorted((value or 0, count or 0) for value, count in EXPORTS[name]["ratings"])
    assert [value for value, _ in found] == pytest.approx([value for value, _ in expected], abs=0.002)
    assert sorted(count for _, count in found) == sorted(count for _, count in expected)


def test_the_schema_accepts_the_documented_projects_and_rejects_mistakes():
    validator = jsonschema.Draft7Validator(json.loads(text("manual schema")))
    validator.check_schema(validator.schema)
    projects = [block for block in blocks("yaml") if "\noutputs:" in block]
    assert projects
    for project in [*projects, (ROOT / "Examples/shop/ratingsmith.yaml").read_text()]:
        validator.validate(yaml.safe_load(project))
    for output in ("show-valeu: true", "kind: bagde", "show-value: 3", "kind: badge, frame: story"):
        assert not validator.is_valid(yaml.safe_load(HEAD + f"outputs:\n  a: {{{output}}}\n")), output
