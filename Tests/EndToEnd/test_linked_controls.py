import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from controls import control, submitted
from support import ICONS, difference, run, serving

# Renders each fragment in a form, or nothing, and records what the policy forbids and what React hears.
APP = """
const [violations, heard] = [[], []];
document.addEventListener("securitypolicyviolation", (event) => violations.push(event.violatedDirective));
let root;
const render = (fragments) => {
  root ??= ReactDOM.createRoot(document.querySelector("main"));
  const divs = fragments.map((__html, key) => React.createElement("div", { key, dangerouslySetInnerHTML: { __html } }));
  const onInput = (event) => heard.push(event.target.value);
  ReactDOM.flushSync(() => root.render(React.createElement("form", { onInput }, divs)));
};
"""


class StrictHandler(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Content-Security-Policy", "default-src 'self'")
        super().end_headers()


@pytest.fixture
def strict_page(show):
    """Opens markup on a site with a strict policy, which has React and a web kit."""
    run("kit --step 5 -o site")
    for name in ("react", "react-dom"):
        shutil.copy(f"/usr/share/nodejs/{name}/umd/{name}.production.min.js", f"site/{name}.js")
    Path("site/app.js").write_text(APP)
    scripts = "".join(f'<script src="{name}.js"></script>' for name in ("react", "react-dom", "app", "ratingsmith"))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(StrictHandler, directory=Path("site").resolve())) as server:
        threading.Thread(target=server.serve_forever).start()

        def open_page(body, **options):
            head = f'<!doctype html><link rel="stylesheet" href="ratingsmith.css">{scripts}'
            Path("site/index.html").write_text(f"{head}<main>{body}</main>")
            return show(f"http://127.0.0.1:{server.server_port}/", **options)

        yield open_page
        server.shutdown()


def linked(arguments):
    return control(f"{arguments} --linked")


def test_react_mounts_updates_and_removes_controls(strict_page):
    page = strict_page("")

    def render(*controls):
        page.evaluate("fragments => render(fragments)", [linked(arguments) for arguments in controls])

    def use_both():
        page.locator(".ratingsmith-rating").click(position={"x": 120, "y": 10})
        page.get_by_label("Increase").click()
        return submitted(page)

    render("1 --style editable --appearance auto", "stepper 5 --appearance auto")
    assert use_both() == {"rating": "4", "value": "6"}
    render("2 --style editable", "stepper 20 --step 10")
    assert submitted(page) == {"rating": "2", "value": "20"}
    assert use_both() == {"rating": "4", "value": "30"}
    render()
    assert page.locator("input").count() == 0
    render("none --style editable", "stepper 0")
    assert use_both() == {"rating": "4", "value": "1"}
    assert page.evaluate("heard") == ["4", "6", "4", "30", "4", "1"] and page.evaluate("violations") == []


@pytest.mark.parametrize(
    "arguments",
    [
        "3 --style editable --label Service",
        "3 --style editable --width 120 --height 60 --align end --background 246 --background-radius 9",
        "3 --inline --item-size 24",
        "3.5 --style standard --count 12 --inline --text-color 000",
        f"2.5 --step 0.5 --on-icon {ICONS}/flame.svg",
        "stepper 5 --title Quantity --hint Hint",
        "stepper 5 --width 100 --height 60 --background eee --background-radius 6",
    ],
)
def test_looks_as_the_image_does_with_no_styles_of_its_own(strict_page, arguments):
    scheme = "light" if "--inline" in arguments else "dark"
    markup = linked(f"{arguments} --appearance auto")
    assert not re.search("<script|<style|style=", markup)
    page = strict_page(markup, color_scheme=scheme, device_scale_factor=2)
    page.evaluate("document.querySelector('main').style.display = 'flex'")
    image = run(f"{arguments} --appearance {scheme} --format png --scale 2").stdout
    assert difference(page.locator("main > span").screenshot(), image) < 3 and page.evaluate("violations") == []


def test_a_hundred_controls_are_small_and_all_live(strict_page):
    body = (linked("3 --style editable --show-score") + linked("stepper 5 --title Quantity")) * 50
    page = strict_page(f"<form>{body}</form>")
    assert page.get_by_role("slider").count() == 50 and page.get_by_role("button").count() == 100
    plain = (linked("3 --style editable") + linked("stepper 5")) * 50
    assert len(plain) + sum(Path(f"site/ratingsmith.{kind}").stat().st_size for kind in ("js", "css")) < 350_000


def test_the_server_has_the_kits_files():
    run("kit --step 5 -o kit")
    with serving() as server:
        for name, media_type in (("ratingsmith.js", "text/javascript"), ("ratingsmith.css", "text/css")):
            response = server.get(f"/{name}")
            assert response.body == Path("kit", name).read_bytes()
            assert response.headers["Content-Type"].startswith(media_type)
