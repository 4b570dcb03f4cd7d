"""The server's use of memory and of file descriptors."""

import http.client
import json
import os
import random
import re
import shutil
import string
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode

import pytest
from PIL import Image

from support import BINARY, ICONS, read_line, serving, text


def test_memory_is_level_under_ever_new_fonts_and_locales():
    chance = random.Random(1)
    with serving("--jobs 1") as server:
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)

        def megabytes_after(count):
            for _ in range(count):
                region = "".join(chance.choices(string.ascii_uppercase, k=2))
                locale = f"{chance.choice(['en', 'de', 'fr', 'pl', 'tr'])}-{region}"
                weight = chance.randint(100, 1000)
                connection.request("GET", f"/rating/4.svg?show-value=true&locale={locale}&font-weight={weight}")
                response = connection.getresponse()
                assert response.status == 200 and response.read()
            return server.peak_megabytes()

        warm = megabytes_after(3000)
        assert megabytes_after(6000) < warm + 10


@pytest.mark.parametrize(
    ("locale", "count"),
    [("de-XY-variant-x-mine", "1.234.567"), ("de-CH-1996", "1’234’567"), ("en-IN-u-ca-roc-nu-deva", "१२,३४,५६७")],
)
def test_the_parts_of_a_locale_that_matter_are_kept(locale, count):
    assert count in text(f"4 --count 1234567 --locale {locale}")


def limited(files):
    return ["sh", "-c", f'ulimit -n {files} && exec "$0" serve --port 0 --jobs 2', BINARY]


def test_a_low_limit_on_files_is_used_and_reported():
    with subprocess.Popen(limited(64), stderr=subprocess.PIPE, text=True) as process:
        try:
            room = int(re.search(r"64 open files leaves room for (\d+) of 2000", read_line(process.stderr))[1])
            assert 40 <= room < 64
            port = int(read_line(process.stderr).rsplit(":", 1)[1].strip("/\n"))
            connections = [http.client.HTTPConnection("127.0.0.1", port, timeout=10) for _ in range(room)]
            for connection in connections:
                connection.connect()
            # With every connection open, there must still be descriptors for the fonts and libraries.
            for index, connection in enumerate(connections):
                connection.request("GET", f"/badge/4.{['png', 'pdf'][index % 2]}?count={index}")
                assert connection.getresponse().status == 200
        finally:
            process.terminate()


def test_no_room_for_a_connection_is_an_error():
    result = subprocess.run(limited(12), capture_output=True, text=True, check=False, timeout=20)
    assert result.returncode == 1 and "12 open files leaves no room" in result.stderr


def test_the_largest_photographs_take_bounded_memory():
    """Each takes 600 MB to decode, so two at once would exceed the bound."""
    Image.new("RGB", (10_000, 10_000), "teal").save("huge.jpg", progressive=True, subsampling=0)
    with serving("--assets . --jobs 2") as server, ThreadPoolExecutor(3) as pool:
        responses = pool.map(server.get, [f"/card/4.jpg?image=huge&width={1000 + n}" for n in range(3)])
        assert [response.status for response in responses] == [200] * 3
        assert server.peak_megabytes() < 800


ODD_ICONS = {
    "vast.svg": 'width="1e30" height="1e30"><rect width="1e30" height="1e30"/>',
    "speck.svg": 'width="1e-20" height="1e-20"><rect width="1" height="1"/>',
    "sliver.svg": 'viewBox="0 0 900 1"><g opacity=".5"><rect width="900" height="1"/></g>',
    "stretched.svg": 'viewBox="0 0 9 9"><path d="M0 0h1e-11v4" stroke="red" transform="scale(1e12 1)"/>',
    "masked.svg": 'viewBox="0 0 9 9"><mask id="m"><circle r="7" fill="#fff"/></mask><circle r="9" mask="url(#m)"/>',
}


def test_random_requests_leave_the_server_running():
    """`FUZZ_ROUNDS` multiplies their number."""
    shutil.copytree(ICONS, "assets")
    shutil.copytree(ICONS / "../Templates", "assets", dirs_exist_ok=True)
    for name, rest in ODD_ICONS.items():
        Path("assets", name).write_text(f'<svg xmlns="http://www.w3.org/2000/svg" {rest}</svg>')
    for name, size in {"dot.jpg": (1, 1), "strip.jpg": (3000, 2), "tall.webp": (3, 900), "wide.png": (900, 1)}.items():
        Image.new("RGB", size, "teal").save(f"assets/{name}")
    chance = random.Random(1)
    numbers = ["0", "0.01", "0.5", "1", "1", "2", "3", "8", "13", "40", "300", "1e9", "-1"]
    words = ["Wg", "\uffff", "🚀", "שלום a", "5:9,1:1", "a:1;b:2/3", "1-2:red", "%d", "1x40", "40%", "ar", "#0af8"]
    with serving("--assets assets") as server, ThreadPoolExecutor(2) as pool:
        kinds = json.loads(server.get("/options.json").body)

        icons = [name for name in json.loads(server.get("/icons.json").body) if "." in name or name == "shop"]

        def sample(option):
            return chance.choice(
                option["choices"] or {"flag": ["true"], "n": numbers, "icon": icons}.get(option["type"], words)
            )

        def target():
            kind = chance.choice(list(kinds))
            options = [option for option in kinds[kind]["options"] if option["key"] != "value"]
            pictures = [option for option in options if option["key"] in ("on-icon", "logo", "image")]
            chosen = chance.sample(options, chance.randrange(4)) + [one for one in pictures if chance.random() < 0.6]
            query = {option["key"]: sample(option) for option in chosen}
            query[chance.choice(["width", "height"])] = chance.choice([1, 2, 3, 5, 8, 13, 34, 89, 233])
            suffix = chance.choice(["svg", "png", "jpg", "webp", "pdf", "pdf"])
            return f"/{kind}/{chance.choice(['0', '2.5', '4.3', '5'])}.{suffix}?{urlencode(query)}"

        def status(path):
            try:
                return server.get(path).status
            except OSError:
                pytest.fail(f"{path}: {server.process.stderr.read()}")

        targets = [target() for _ in range(10_000 * int(os.environ.get("FUZZ_ROUNDS", 1)))]
        statuses = list(pool.map(status, targets))
        assert not [path for path, status in zip(targets, statuses, strict=True) if status not in (200, 400)]
        assert statuses.count(200) > len(targets) / 3
