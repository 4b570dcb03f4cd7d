"""An incremental build equals a clean one, and `--check` predicts it."""

import io
import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from projects import REVIEWS, build, serve_files, snapshot_files, write_files, write_project, write_table
from support import contents, manifest, run

PRODUCTS = ["kettle", "grinder", "scale", "dripper", "filters", "carafe"]
FONTS = [
    subprocess.check_output(["fc-match", "--format=%{file}", name], text=True)
    for name in ("DejaVu Sans", "DejaVu Serif", "DejaVu Sans Mono")
]
OUTPUTS = {
    "stars": {"show-value": True, "font": "font.ttf", "format": ["svg", "png"]},
    "nested": {"kind": "badge", "name": "{Type}/{handle}"},
    "cards": {"kind": "card", "image": "{Photo}", "format": "jpeg", "width": 300},
    "summaries": {"kind": "summary", "matrix": {"locale": ["en", "de"]}},
    "quotes": {"kind": "review", "sort": "rating desc", "limit-per-product": 1},
    "trust": {"kind": "badge", "total": True},
    "forms": {"format": "html", "style": "editable", "field-name": "a"},
}


def encode_photograph(color):
    """Every result has the same size."""
    file = io.BytesIO()
    Image.new("RGB", (32, 32), color).save(file, "PNG", compress_level=0)
    return file.getvalue()


def replace_keeping_time(path, content):
    status = os.stat(path)
    Path(path).write_bytes(content)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


class Site:
    """A project, and the random edits that can be made to it."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.outputs = json.loads(json.dumps(OUTPUTS))
        self.reviews = []
        for product in PRODUCTS[:5] * 2:
            self.add_review(product)
        self.catalogue = [
            {"Handle": name, "Title": name.title(), "Type": "tools", "Photo": f"{name}.png"} for name in PRODUCTS
        ]
        write_files({f"{name}.png": encode_photograph("teal") for name in PRODUCTS})
        self.edit_theme()
        self.edit_font()

    def write(self):
        write_table("reviews.csv", self.reviews)
        write_table("products.csv", self.catalogue)
        write_project(self.outputs, {"shop": {"from": "reviews.csv", "join": "products.csv"}}, theme="theme.json")

    def add_review(self, product=None):
        number = len(self.reviews) + 1
        row = {
            "review_id": number,
            "handle": product or self.random.choice(PRODUCTS),
            "rating": self.random.randint(1, 5),
        }
        self.reviews.append(row | {"state": "published", "author": "Ann Lee", "body": f"Review {number}", "source": ""})

    def edit_review(self):
        column, values = self.random.choice([("rating", [1, 3, 5]), ("state", ["hidden"]), ("body", ["New", "Newer"])])
        self.random.choice(self.reviews)[column] = self.random.choice(values)

    def edit_unused_cell(self):
        self.random.choice(self.reviews)["source"] = self.random.choice(["web", "app"])

    def edit_catalogue(self):
        self.random.choice(self.catalogue)[self.random.choice(["Title", "Type"])] = self.random.choice(["One", "Two"])

    def edit_option(self):
        choices = [
            ("padding", [0, 3]),
            ("appearance", ["dark", "auto"]),
            ("quality", [50, 85]),
            ("alt", ["A", "B"]),
            ("scale", [1, 2]),
        ]
        key, values = self.random.choice(choices)
        self.outputs[self.random.choice(list(self.outputs))][key] = self.random.choice(values)

    def edit_control(self):
        self.outputs["forms"] = OUTPUTS["forms"] | {"field-name": self.random.choice("bcd")}

    def edit_outputs(self):
        name = self.random.choice(list(OUTPUTS))
        if self.outputs.pop(name, None) is None or len(self.outputs) < 4:
            self.outputs[name] = dict(OUTPUTS[name])

    def edit_matrix(self):
        self.outputs["summaries"] = {"kind": "summary", "matrix": self.random.choice([{}, {"locale": ["fr", "de"]}])}

    def edit_theme(self):
        write_files({"theme.json": json.dumps({"brand-color": self.random.choice(["red", "teal", "navy"])})})

    def edit_font(self):
        shutil.copyfile(self.random.choice(FONTS), "font.ttf")

    def edit_photograph(self):
        replace_keeping_time(
            f"{self.random.choice(PRODUCTS)}.png", encode_photograph(self.random.choice(["red", "navy"]))
        )

    def edit_image(self):
        path = Path("out", self.random.choice(sorted(contents("out"))))
        if self.random.random() < 0.5:
            path.unlink()
        else:
            replace_keeping_time(path, path.read_bytes()[::-1])


@pytest.mark.parametrize("seed", range(2))
def test_an_incremental_build_equals_a_clean_one(seed, tmp_path_factory):
    site = Site(seed)
    site.write()
    build()
    edits = [site.add_review, *(getattr(site, name) for name in dir(site) if name.startswith("edit_"))]
    for edit in site.random.sample(edits * 2, 2 * len(edits)):
        edit()
        site.write()
        before = snapshot_files()
        check = run("build --check", (0, 1))
        assert snapshot_files() == before
        build()
        assert (snapshot_files() != before) == (check.returncode == 1), edit.__name__

        clean = tmp_path_factory.mktemp("clean")
        shutil.copytree(".", clean, dirs_exist_ok=True, ignore=shutil.ignore_patterns("out", "index.json", "*.lock"))
        build(cwd=clean)
        assert contents(".") == contents(clean), edit.__name__
        assert {path for path in Path("out").rglob("*")} == {
            path.relative_to(clean) for path in (clean / "out").rglob("*")
        }


def test_a_batch_redraws_a_photograph_with_the_same_size_and_time():
    write_files(
        {"t.csv": "id,rating\na,4\nb,4\n", "a.png": encode_photograph("red"), "b.png": encode_photograph("red")}
    )
    command = "batch t.csv --kind card --image '{id}.png' --format jpeg -o "
    run(command + "out")
    replace_keeping_time("a.png", encode_photograph("navy"))
    assert b"Wrote 1 image to out; 1 unchanged" in run(command + "out").stderr
    run(command + "clean")
    assert contents("out") == contents("clean") and set(manifest()["fingerprints"]) == {"a.jpg", "b.jpg"}


def test_a_batch_redraws_static_template_text_after_a_font_is_installed():
    template = """<svg xmlns="http://www.w3.org/2000/svg" width="1080" height="1080">
        <text x="40" y="60" font-size="16" font-family="DejaVu Serif">Our shop</text>
        <rect id="slot-rating" x="40" y="200" width="400" height="80"/></svg>"""
    configuration = f"<fontconfig><dir>{Path.cwd()}/fonts</dir><cachedir>{Path.cwd()}/cache</cachedir></fontconfig>"
    write_files({"t.csv": "id,rating\na,4\n", "t.svg": template, "fonts.conf": configuration})
    write_files({"fonts/sans.ttf": Path(FONTS[0]).read_bytes()})
    environment = {"FONTCONFIG_FILE": str(Path("fonts.conf").resolve())}
    command = "batch t.csv --kind card --template t.svg --format png -o "
    run(command + "out", env=environment)
    before = contents("out")
    assert b"1 unchanged" in run(command + "out", env=environment).stderr

    write_files({"fonts/serif.ttf": Path(FONTS[1]).read_bytes()})
    shutil.rmtree("cache")
    run(command + "out", env=environment)
    run(command + "clean", env=environment)
    assert contents("out") == contents("clean") != before


def test_a_fetched_picture_is_revalidated(empty_cache):
    files = {f"/{name}.png": encode_photograph("red") for name in PRODUCTS}
    with serve_files(files) as (origin, requests):
        card = {"kind": "card", "image": origin + "/{handle}.png", "fetch-from": origin.removeprefix("http://")}
        write_files({"reviews.csv": REVIEWS})
        write_project({"cards": card, "small": card | {"width": 300}})
        build("--check", status=1)
        assert not (empty_cache / "ratingsmith").exists()
        build()
        before = contents("out")
        requests.clear()
        files["/kettle.png"] = encode_photograph("navy")
        build()
    assert sorted(request[:2] for request in requests) == [
        ("/grinder.png", 304),
        ("/kettle.png", 200),
        ("/scale.png", 304),
    ]
    assert {name for name, content in contents("out").items() if content != before[name]} == {
        "cards/kettle.svg",
        "small/kettle.svg",
    }
