import os
from pathlib import Path

import pytest

from support import error, manifest, run, text


def test_each_file_of_a_picture_has_one_look():
    assert "<picture>" in text("4.7 --show-value --appearance auto -o s.svg --embed markdown")
    assert "prefers-color-scheme" not in Path("s.svg").read_text() + Path("s-dark.svg").read_text()
    assert Path("s.svg").read_bytes() == run("4.7 --show-value --appearance light").stdout


@pytest.mark.parametrize("name", ["s.svg", "s.png"])
def test_two_equal_files_are_one(name):
    assert text(f"4 --on-color red --off-color gray --appearance auto -o {name} --embed html").startswith("<img ")
    assert os.listdir() == [name]


def test_a_link_and_a_base_url():
    Path("images").mkdir()
    options = ["4", "--alt", "A", "--link", 'https://shop.example/a b?c=(1)&d="', "--base-url", "https://cdn.example/r"]
    link = "https://shop.example/a%20b?c=%281%29&amp;d=%22"
    assert text([*options, "-o", "images/s.png", "--embed", "markdown"]) == (
        f"[![A](https://cdn.example/r/s.png)]({link})\n"
    )
    for kind in ("html", "email"):
        markup = text([*options, "-o", "images/s.png", "--embed", kind])
        assert markup.startswith(
            '<a href="https://shop.example/a b?c=(1)&amp;d=&quot;"><img src="https://cdn.example/r/s.png"'
        )
        assert markup.endswith("></a>\n")


@pytest.mark.parametrize(
    "link", ["javascript:alert(1)", " JavaScript:x", "java\tscript:x", "data:text/html,x", "{{ a }}javascript:x"]
)
def test_a_link_with_another_scheme_is_refused(link):
    assert "scheme" in error(["4", "-o", "s.svg", "--embed", "html", "--link", link])
    assert not os.listdir()


@pytest.mark.parametrize("link", ["mailto:a@shop.example", "HTTP://shop.example", "../reviews?at=1:2", "#reviews"])
def test_mail_and_relative_links_are_kept(link):
    assert f'href="{link}"' in text(["4", "-o", "s.svg", "--embed", "html", "--link", link])


def batch_markup(options, status=0):
    Path("t.csv").write_text("id,rating,code,page\na,4,x/y &z,https://shop.example/?a=1\nb,4,,\nc,4,c,javascript:x\n")
    run(f"batch t.csv -o out --name {{id}} --alt A {options}", status)
    return [image.get("embed") for image in manifest()["images"]]


def test_a_batch_encodes_the_cells_in_a_link():
    assert batch_markup("--embed markdown --link /p/{code}?n={row} --base-url /r/") == [
        "[![A](/r/a.svg)](/p/x%2Fy%20%26z?n=1)",
        "[![A](/r/b.svg)](/p/?n=2)",
        "[![A](/r/c.svg)](/p/c?n=3)",
    ]
    assert batch_markup("") == [None] * 3


def test_a_cell_can_be_the_whole_link():
    assert batch_markup("--embed markdown --link {page}", 1) == [
        "[![A](a.svg)](https://shop.example/?a=1)",
        "![A](b.svg)",
    ]
    assert "scheme" in manifest()["errors"][0]["message"] and not Path("out/c.svg").exists()


@pytest.mark.parametrize(
    ("options", "name"),
    [
        ("--embed email", "a@2x.png"),
        ("--embed email --format svg,png --scale 3,1,2", "a@2x.png"),
        ("--embed email --scale 1", "a.png"),
        ("--embed html --format pdf,png,cairo-svg,svg", "a.svg"),
        ("--embed markdown --scale 1,3", "a@3x.png"),
    ],
)
def test_a_batch_embeds_its_best_file(options, name):
    assert batch_markup(options)[0].startswith(f'<img src="{name}"') and Path("out", name).exists()


@pytest.mark.parametrize("options", ["email --format svg", "html --format pdf", "html --link javascript:{id}"])
def test_a_batch_that_cannot_embed_writes_nothing(options):
    Path("t.csv").write_text("id,rating\na,4\n")
    error(f"batch t.csv -o out --embed {options}")
    assert not Path("out").exists()


@pytest.mark.parametrize("kind", ["email", "html"])
@pytest.mark.parametrize(
    ("link", "quote"),
    [
        ("https://shop.example/r?e={{ email | default: 'none' }}", '"'),
        ('https://shop.example/r?e={{ email | default: "none" }}', "'"),
        ("{{ review_url | default: 'https://shop.example/' }}", '"'),
        ("/r?n={{ prénom }}{% if visits > 1 %}x{% endif %}", '"'),
        ("/r?e=<%= user.email %>", '"'),
    ],
)
def test_merge_tags_are_written_verbatim(kind, link, quote):
    assert text(["4", "-o", "s.png", "--embed", kind, "--link", link]).startswith(f"<a href={quote}{link}{quote}>")


@pytest.mark.parametrize("link", ['/{{"><b>}}', "/{{'><b>}}", """/{{"'><b>}}"""])
def test_a_merge_tag_cannot_end_its_attribute(link, show):
    page = show(text(["4", "-o", "s.png", "--embed", "email", "--link", link]))
    assert page.get_attribute("a", "href") == link and page.locator("b").count() == 0
