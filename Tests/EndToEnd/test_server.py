import os
import shutil
import time
from pathlib import Path

import pytest

from support import ICONS, error, read_line, run, serving, wait_until


@pytest.fixture(scope="module")
def server():
    with serving(f"--assets {ICONS}") as running:
        yield running


@pytest.mark.parametrize(
    ("path", "arguments"),
    [
        ("/rating/4.3.svg", "4.3"),
        ("/rating/8.6/10.svg?showValue&no-wrap", "8.6/10 --show-value"),
        ("/rating/86%25.png?scale=20", "86% --format png --scale 20"),
        ("/badge/4.3.png?count=1234&logo=diamond", f"badge 4.3 --count 1234 --logo {ICONS}/diamond.svg --format png"),
        ("/badge/4.svg?label=R%26D+%3C%2B%3E", "badge 4 --label 'R&D <+>'"),
        ("/stepper/5.svg?title=%E6%95%B0", "stepper 5 --title 数"),
    ],
)
def test_images_are_the_command_lines(server, path, arguments):
    for _ in range(3):
        assert server.get(path).body == run(arguments).stdout


def test_headers_and_revalidation(server):
    first, again, other = (server.get(f"/rating/{value}.svg") for value in (4.3, 4.3, 4.4))
    tag = first.getheader("ETag")
    assert tag == again.getheader("ETag") != other.getheader("ETag")
    assert first.getheader("Content-Type") == "image/svg+xml" and first.getheader("X-Content-Type-Options") == "nosniff"
    assert "default-src 'none'" in first.getheader("Content-Security-Policy") and "max-age" in first.getheader(
        "Cache-Control"
    )
    unchanged = server.get("/rating/4.3.svg", If_None_Match=f'"x", W/{tag}')
    assert (unchanged.status, unchanged.body, unchanged.getheader("ETag")) == (304, b"", tag)
    head = server.get("/rating/4.3.svg", "HEAD")
    assert head.body == b"" and int(head.getheader("Content-Length")) == len(first.body)
    assert server.get("/healthz").status == 200 and server.get("/", "POST").status == 405


@pytest.mark.parametrize(
    ("path", "status", "expected"),
    [
        ("/rating/7.svg", 400, "Set min and max"),
        ("/rating/4.svg?on-colr=red", 400, "Did you mean on-color?"),
        ("/rating/4.svg?max=101", 400, "as with items=5."),
        ("/rating/4.svg?zzzzzz=1", 400, "The playground"),
        ("/rating/4.svg?theme=dark", 400, "appearance=dark"),
        ("/rating/4.svg?max=101", 400, "1 to 100"),
        ("/rating/4.png?scale=36", 400, "4 megapixels"),
        ("/rating/4.svg?item-size=9000", 400, "16,384"),
        (f"/rating/4.svg?label={'x' * 1001}", 400, "1,000 characters"),
        ("/rating/4.svg?label=%ff", 400, "UTF-8"),
        ("/rating/4.svg?label=%00", 400, "UTF-8"),
        ("/rating/4.svg?label=%g", 400, "hex"),
        (f"/rating/4.svg?on-icon={ICONS}/flame.svg", 400, "no icon"),
        ("/rating/4.svg?on-icon=../Icons/flame.svg", 400, "no icon"),
        ("/rating/4.svg?theme=../Themes/diamonds.json", 400, "no theme"),
        ("/rating/4.svg?label=a&font=/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", 400, "no font"),
        ("/rating/4.svg?output=a.svg", 400, "not an option"),
        ("/rating/4.gif", 404, "not found"),
        ("/flame.svg", 404, "not found"),
        ("/rating/id/a.svg", 404, "no data file"),
    ],
)
def test_refusals(server, path, status, expected):
    response = server.get(path)
    assert (response.status, response.getheader("Content-Type")) == (status, "text/plain; charset=utf-8")
    assert expected in response.body.decode()


def test_a_port_in_use(server):
    assert "already in use" in error(f"serve --port {server.port}", 1)


def test_data_follows_its_file():
    data = Path("d.csv")
    data.write_text("id,votes,rating\nA/1,12,4.3\nb,3,2.5\n")
    with serving("--data d.csv") as server:

        def shows(name, arguments):
            return server.get(f"/rating/id/{name}.svg").body == run(arguments).stdout

        assert shows("A%2F1", "4.3") and shows("A-1", "4.3") and server.get("/badge/id/nope.svg").status == 404
        assert server.get("/badge/id/b.svg?show-count").body == run("badge 2.5 --count 3").stdout
        assert server.get("/badge/id/b.svg").getheader("Cache-Control") == "no-cache"
        for broken in ("id,votes,rating\nA/1,12,4.3\nb,3,2", "id,votes,rating\nA/1,12", "", "{"):
            data.write_text(broken)
            assert "keeping the last good data" in read_line(server.process.stderr)
            assert shows("b", "2.5")
        with data.open("w") as unfinished:
            print("id,votes,rating\nA/1,12,1", file=unfinished, flush=True)
            time.sleep(1)
            assert shows("b", "2.5")
            print("b,3,junk", file=unfinished)
        wait_until(lambda: shows("A-1", "1"))
        assert shows("b", "2.5")
        Path("new.csv").write_text("id,votes,rating\nA/1,12,1\nc,2,5\n")
        os.replace("new.csv", data)
        wait_until(lambda: shows("c", "5"))
        assert server.get("/rating/id/b.svg").status == 404


def test_themes_from_the_assets_folder():
    shutil.copy(ICONS / "diamond.svg", ".")
    Path("brand.json").write_text('{"on-icon": "diamond.svg"}')
    Path("bad.json").write_text("{")
    with serving(f"--assets {Path.cwd()}") as server:
        assert server.get("/rating/3.svg?theme=brand").body == run("3 --on-icon diamond.svg").stdout
        assert server.get("/rating/3.svg?theme=bad").body.startswith(b"bad.json, line 1")


def test_playground(server, show):
    page = show(f"{server.url}/?kind=badge&label=Shop", viewport={"width": 375, "height": 700})
    page.fill("[name=value]", "9")
    page.wait_for_selector("#error:has-text('outside 0 to 5')")
    page.fill("[name=value]", "3.5")
    page.click("#looks button:has-text('plastic')")
    page.wait_for_selector("#dark[src*='plastic'][src*='3.5']")
    assert page.is_hidden("#error") and page.evaluate("document.documentElement.scrollWidth") <= 375
    page.reload()
    page.wait_for_selector("#snippet-command")
    command = page.input_value("#snippet-command")
    assert command == "ratingsmith badge 3.5 --label=Shop --style=plastic -o badge.svg"
    run(command.split()[1:])
    with page.expect_download() as download:
        page.click("#download-svg")
    assert Path(download.value.path()).read_bytes() == Path("badge.svg").read_bytes()
    assert all(
        name.startswith(server.url)
        for name in page.evaluate("performance.getEntriesByType('resource').map(e => e.name)")
    )
