import json
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe

from support import error, run, serving, text

CONTENT = {
    "rating": {"value": "4.3"},
    "badge": {"value": "4.8", "count": "1234"},
    "summary": {"distribution": "5:113,4:51,3:16,2:3,1:10"},
    "comparison": {"title": "Rated everywhere", "entry": "Phone store:4.7:12840;Readers:8.8/10;Critics:90%"},
    "card": {"value": "4.3", "title": "The Salt Road and Other Journeys", "count": "1234"},
    "review": {"value": "5", "text": "Simply the best coffee I have made at home.", "author": "Tom O."},
    "stepper": {"value": "5"},
}


def preview(page, kind):
    page.click(f"#kinds button:text-is('{kind}')")
    url = page.wait_for_selector(f"#light[src*='/{kind}/'][src*='d9480f']").get_attribute("src")
    return url, page.request.get(url).body()


def test_a_look_from_the_playground_is_the_same_everywhere(show):
    with serving() as server:
        page = show(f"{server.url}/?kind=rating")
        page.fill("[name=brand-color]", "d9480f")
        page.fill("[name=font]", "DejaVu Serif")
        page.select_option("[name=shape]", "heart")
        page.click("summary:text-is('Layout')")
        page.fill("[name=item-size]", "32")
        page.wait_for_selector("#light[src*='item-size=32']")
        shown = {kind: preview(page, kind) for kind in reversed(CONTENT)}
        page.click("#kinds button:text-is('all')")
        page.reload()
        page.wait_for_function("() => document.querySelectorAll('#every img[src*=d9480f]').length == 14")
        with page.expect_download() as download:
            page.click("#save")
        download.value.save_as("theme.json")
        look = {"brand-color": "d9480f", "font": "DejaVu Serif", "shape": "heart", "rating": {"item-size": 32}}
        assert json.loads(Path("theme.json").read_text()) == {**look, "badge": {"style": "panel"}}

        fresh = show(server.url)
        fresh.wait_for_selector("[name=value]")
        fresh.set_input_files("#theme-file", "theme.json")
        fresh.wait_for_selector("#light[src*='d9480f']")
        assert {kind: preview(fresh, kind) for kind in CONTENT} == shown

    with serving("--theme theme.json") as server:
        for kind, (url, svg) in shown.items():
            assert (
                run([kind, *(f"--{key}={value}" for key, value in CONTENT[kind].items()), "--theme=theme.json"]).stdout
                == svg
            )
            parts = urlsplit(url)
            query = "&".join(pair for pair in parts.query.split("&") if parse_qsl(pair)[0][0] in CONTENT[kind])
            assert server.get(f"{parts.path}?{query}").body == svg
    run("batch - --theme theme.json -o out", input=b"id,rating\na,4.3\n")
    assert Path("out/a.svg").read_bytes() == shown["rating"][1]


@pytest.mark.parametrize("kind", ["rating", "badge", "card", "all"])
def test_the_playground_suits_a_keyboard_a_phone_and_axe(show, kind):
    with serving() as server:
        page = show(server.url, viewport={"width": 360, "height": 700}, bypass_csp=True)
        page.focus(f"#kinds button:text-is('{kind}')")
        page.keyboard.press("Enter")
        page.wait_for_selector("#every img" if kind == "all" else f"#light[src*='/{kind}/']")
        assert page.evaluate("document.activeElement.textContent") == kind
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert [violation["id"] for violation in Axe().run(page).response["violations"]] == []


def test_only_listed_columns_reach_a_url():
    Path("t.csv").write_text("sku,title,rating,brand,cost\nk,Kettle,4.5,Alder &amp; Co,12\n")
    with serving("--data t.csv --columns brand --missing unrated") as server:
        assert b"Kettle. Alder &amp; Co. 4.5" in server.get("/card/id/k.svg?subtitle=%7Bbrand%7D").body
        hidden, unknown = (server.get(f"/rating/id/k.svg?label=%7B{name}%7D") for name in ("cost", "cast"))
        assert (hidden.status, hidden.body.replace(b"cost", b"cast")) == (400, unknown.body)
        assert b"Alder" not in server.get("/rating/4.svg?label=%7Bbrand%7D").body
        assert [server.get(f"/rating/id/k.svg?{query}").status for query in ("value=5", "count=9")] == [400, 400]
        assert server.get("/rating/id/new.svg").body.decode() == text("none")
    Path("r.csv").write_text("sku,rating,reviewer\nk,5,Ida\nk,4,Bo\n")
    assert "belongs to one review" in error("serve --port 0 --data r.csv --columns reviewer")


def test_a_bad_theme_stops_the_server():
    Path("theme.json").write_text('{"review": {\n"frame": "round"}}')
    assert 'line 2, section "review": --frame' in error("serve --port 0 --theme theme.json")


def test_two_colors_that_clash_are_pointed_out():
    assert b"--text-color on --background" in run("4 --show-value --text-color 444 --background 555").stderr
    assert not run("4 --show-value --text-color white --background 555").stderr


@pytest.mark.parametrize("command", ["", *CONTENT, "batch", "inspect", "kit", "serve"])
def test_help_is_short_and_the_rest_is_at_hand(command):
    short, whole = text(f"{command} --help"), text(f"{command} --help-all")
    assert len(short.splitlines()) <= 50 and "--help-all" in short
    assert len(whole) > len(short)
