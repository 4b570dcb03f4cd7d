import csv
import shlex
import threading
from collections import Counter
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from PIL import Image

from support import ICONS, ROOT, error, manifest, run, serving, text

PICTURE = (ICONS / "flame.png").read_bytes()


def alts(rows, options="", kind="review"):
    with open("t.csv", "w", newline="") as file:
        csv.writer(file).writerows(row.split("|") for row in rows)
    run(f"batch t.csv --kind {kind} {options} -o out")
    return {image["name"]: image["alt"] for image in manifest()["images"]}


def test_the_best_five_of_an_export():
    options = "--kind review --sort 'rating desc' --limit 5 --format png"
    run(f"batch {ROOT}/Examples/reviews.csv {options} -o out")
    assert [Image.open(path).size for path in Path("out").glob("*.png")] == [(1080, 1080)] * 5
    plan = text(f"inspect {ROOT}/Examples/reviews.csv {options}").splitlines()[-1]
    assert "--verified '{verified}'" in plan
    run(["batch", f"{ROOT}/Examples/reviews.csv", *shlex.split(plan), "--format", "png", "-o", "planned"])
    assert manifest("planned") == manifest()


EXPORT = [
    "product_handle|state|rating|title|author|email|body|verified_purchase",
    "pot|published|5|Lovely|Ida Bergström|ida@mail.example|Pours well &amp; stays cool.|Y",
    "pot|spam|5|Buy|Bot|bot@mail.example|Cheap watches|N",
    "pot|published|4||Bo Lind|bo@mail.example||N",
    "jug|published|3||Cy Dahl <cy@mail.example>|cy@mail.example|Ask me at cy@mail.example, any time|N",
    "jug|published|2||di@mail.example|di@mail.example|Small|",
]


def test_nothing_private_is_drawn():
    assert alts(EXPORT) == {
        "pot-1": "5 out of 5 stars. Lovely. “Pours well & stays cool.”. Ida B., Verified",
        "jug-4": "3 out of 5 stars. “Ask me at …, any time”. Cy D.",
        "jug-5": "2 out of 5 stars. “Small”",
    }
    full = alts(EXPORT, "--author-style full --markup keep --title '' --verified ''")
    assert full["pot-1"] == "5 out of 5 stars. “Pours well &amp; stays cool.”. Ida Bergström"
    assert "@" not in str(full) + str(alts(EXPORT, "--author '{email}'"))


@pytest.mark.parametrize(("header", "options"), [("user_id", ""), ("name", "--author ''")])
def test_a_doubtful_column_is_not_the_writer(header, options):
    assert alts([f"id|{header}|rating|text", "7|A1B2C3|4|Fine"], options) == {"7": "4 out of 5 stars. “Fine”"}


def test_a_products_average_is_never_paired_with_a_review():
    Path("t.csv").write_text("sku,reviewer,average_rating,body\nk,A,4.2,Fine\nk,B,4.2,Poor\n")
    assert "product's average" in error("batch t.csv --kind review -o out")


def test_a_card_takes_the_products_title_and_never_a_heading():
    assert alts(["sku|title|rating", "k|Salt &#038; <em>Pepper</em> <3|4"], kind="card") == {
        "k": "Salt & Pepper <3. 4 out of 5 stars"
    }
    assert alts(EXPORT, kind="card") == {"pot": "4.5 out of 5 stars", "jug": "2.5 out of 5 stars"}


@pytest.mark.parametrize("grouping", ["--total", "--group-by {brand}"])
def test_a_group_of_products_is_not_called_after_one(grouping):
    rows = ["sku|product_title|brand|rating", "p|Pot|Alder|5", "p|Pot|Alder|4", "j|Jug|Alder|3"]
    assert list(alts(rows, grouping, kind="card").values()) == ["4 out of 5 stars"]
    assert "title" not in manifest()["images"][0]
    assert list(alts(rows[:3], grouping, kind="card").values()) == ["Pot. 4.5 out of 5 stars"]


def test_markup_is_decoded_once_and_only_in_cells():
    found = alts(["id|rating|note", "a&amp;b|4|&amp;lt;<br>x<u>y"], "--label '&amp; {note}'", kind="rating")
    assert [alt.split(":")[0] for alt in found.values()] == ["&amp; &lt;\nx<u>y"]


class Pictures(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked[self.path] += 1
        port = self.server.server_port
        targets = {"/moved": "/good", "/away": f"http://localhost:{port}/elsewhere"}
        if self.path == "/slow":
            self.server.done.wait()
        with suppress(OSError):
            self.send_response(302 if self.path in targets else 404 if self.path == "/missing" else 200)
            self.send_header("Location", targets.get(self.path, ""))
            self.send_header("Content-Length", 51_000_000 if self.path == "/huge" else len(PICTURE))
            self.end_headers()
            self.wfile.write(PICTURE)

    def log_message(self, *_):
        pass


@pytest.fixture
def host():
    with ThreadingHTTPServer(("127.0.0.1", 0), Pictures) as server:
        server.asked, server.done, server.name = Counter(), threading.Event(), f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.done.set()
        server.shutdown()


def test_a_bad_photograph_fails_only_its_row(host):
    names = ["twice", "twice", "moved", "missing", "huge", "away", "slow"]
    rows = [f"{row},4,http://{host.name}/{name}" for row, name in enumerate(names)]
    Path("t.csv").write_text("\n".join(["id,rating,photo", *rows, f"7,4,http://localhost:{host.server_port}/other"]))
    command = "batch t.csv --kind card --image {photo} -o out"
    assert f"--fetch-from {host.name},localhost:{host.server_port}" in error(command)
    assert not host.asked
    errors = run(f"{command} --fetch-from {host.name}", 1).stderr.decode().splitlines()[:5]
    for line, cause in zip(
        errors, ["404", "50 MB", "not among the hosts", "10 seconds", "unless you allow"], strict=True
    ):
        assert cause in line
    assert sorted(path.stem for path in Path("out").glob("*.svg")) == ["0", "1", "2"]
    assert host.asked == Counter(f"/{name}" for name in {*names, "good"})


def test_a_command_fetches_and_the_server_never_does(host):
    url = f"http://{host.name}/good"
    assert "--fetch-from" in error(f"review 5 --image {url}")
    with serving() as server:
        assert server.get("/review/5.png?text=Fine&frame=link").status == 200
        assert server.get(f"/review/5.png?image={url}").status == 400
        assert server.get(f"/review/5.png?image={url}&fetch-from={host.name}").status == 400
    assert not host.asked
    assert text(f"review 5 --image {url} --fetch-from {host.name}") == text(f"review 5 --image {ICONS}/flame.png")
