import shutil
from pathlib import Path

import pytest

from support import ICONS, ROOT, contents, error, run, serving, text, wait_until

REVIEWS = ROOT / "Examples/reviews.csv"


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("badge", "--style panel"),
        ("rating", "--style compact"),
        ("rating", "--label '{=reviews}' --no-show-count"),
        ("card", "--title '{=count}' --no-show-count"),
    ],
)
def test_batch_draws_each_known_count(kind, options):
    Path("t.csv").write_text("sku,rating,reviews\na,4.5,12\nb,4.5,345\n")
    run(f"batch t.csv --kind {kind} {options} -o out")
    for name, count in (("a", 12), ("b", 345)):
        assert Path(f"out/{name}.svg").read_text() == text(f"{kind} 4.5 --count {count} {options}")


def test_count_is_optional_unless_requested():
    Path("t.csv").write_text("sku,rating\na,4.5\n")
    assert text("badge --from t.csv --style seal") == text("badge 4.5 --style seal")
    assert "count" in error("badge --from t.csv --style seal --show-count")


def test_placeholders_and_columns_do_not_clash():
    Path("t.csv").write_text("sku,rating,value,note\na,4.5,cheap,{=oops} {=value}\n")
    options = "--value '{rating}' --label '{value} {=value} {note}'"
    assert 'aria-label="cheap 4.5 {=oops} {=value}: ' in text(f"--from t.csv {options}")
    assert "{=valu}" in error("batch t.csv --value '{rating}' --label '{=valu}' -o out")
    assert not Path("out").exists()


def test_share_of_votes_is_a_percentage():
    Path("votes.json").write_text('{"up": 460, "all": 500}')
    assert "92%" in text("badge --from votes.json --value '{up}/{all}' --leading-format '{=percent}'")


def test_kit_grades_each_value():
    run("kit --kind badge --style stack --step 1 -o kit")
    labels = b"".join(data for name, data in contents("kit").items() if name.endswith(".svg") and "sprite" not in name)
    assert (labels.count(b"Excellent"), labels.count(b"Very good")) == (1, 1)


def test_server_total_follows_the_data():
    shutil.copy(REVIEWS, "reviews.csv")
    Path("products.csv").write_text("sku,rating,reviews\na,5,30\nb,3,10\n")
    with serving("--data reviews.csv") as server:
        for kind, query, options in (("badge", "style=panel", "--style panel"), ("summary", "", "")):
            expected = text(f"{kind} --from reviews.csv --total {options}")
            assert server.get(f"/{kind}/total.svg?{query}").body.decode() == expected
        assert server.get("/badge/total.svg?count=9").status == 400
    with serving("--data products.csv") as server:
        url = "/rating/total.svg?label=%7B=reviews%7D"
        assert b"40 reviews: 4.5 out of 5" in server.get(url).body
        Path("products.csv").write_text("sku,rating,reviews\na,5,10\nb,3,10\n")
        wait_until(lambda: b"20 reviews: 4 out of 5" in server.get(url).body)
    with serving() as server:
        assert server.get("/badge/total.svg").status == 404


def test_urls_name_icons_but_no_paths():
    Path("set/icons").mkdir(parents=True)
    shutil.copy(ICONS / "flame.svg", "set/icons/brand.svg")
    shutil.copy(ICONS / "flame.svg", "private.svg")
    with serving("--icon-directory set") as server:
        for name in ("shop", "brand"):
            expected = text(f"badge 4 --logo {name} --icon-directory set")
            assert server.get(f"/badge/4.svg?logo={name}").body.decode() == expected
        for query in ("logo=private", "logo=../private", "score-logos=0:../private", "icon-directory=.&logo=private"):
            assert server.get(f"/badge/4.svg?{query}").status == 400
        assert b"Did you mean brand?" in server.get("/badge/4.svg?logo=brandd").body
        assert b"Excellent" not in server.get("/badge/5.svg?style=pill&grades=").body


def test_playground_opens_on_website_badges(show):
    with serving() as server:
        page = show(server.url)
        page.wait_for_selector("#light[src*='style=panel']")
        assert page.locator("#looks h2").all_inner_texts() == ["Website badges", "README badges"]
        assert page.input_value("#snippet-svg") == text("badge 4.8 --count 1234 --style panel").strip()
        page.click("#kinds button:text-is('rating')")
        assert page.locator("#looks h2:text-is('SAP Fiori') + div button").count() == 4


def test_playground_shares_item_style_and_logo(show):
    with serving() as server:
        page = show(f"{server.url}/?kind=rating")
        page.click("#looks button:has-text('tiles')")
        page.fill("[name=logo]", "shop")
        page.click("#kinds button:text-is('all')")
        page.reload()
        page.wait_for_selector("#every img")
        urls = page.eval_on_selector_all("#every .light img", "images => images.map(image => image.src)")
        kinds = {part: [url.split("/")[3] for url in urls if part in url] for part in ("style=tiles", "logo=shop")}
        assert kinds == {
            "style=tiles": ["rating", "summary", "comparison", "card", "review"],
            "logo=shop": ["rating", "badge", "summary", "card", "review"],
        }
        with page.expect_download() as download:
            page.click("#save")
        download.value.save_as("theme.json")
    assert text("4 --theme theme.json") == text("4 --style tiles --logo shop")
