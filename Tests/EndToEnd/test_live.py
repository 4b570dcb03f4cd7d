"""Ratings from URLs and sources, against a mock store on loopback."""

import gzip
import json
import os
import resource
import shlex
import socket
import ssl
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from support import ROOT, error, read_line, run, serving, text

TOKEN = "s3cret-token"
GOOD = b'{"title": "Kettle", "rating": 4.3, "reviews": 12}'
REPLIES = {
    "good": (200, {}, GOOD),
    "gzip": (200, {"Content-Encoding": "gzip"}, gzip.compress(GOOD)),
    "mislabelled": (200, {"Content-Encoding": "UTF-8"}, GOOD),
    "moved": (302, {"Location": "/good"}, b""),
    "new": (200, {}, b'{"rating": 0, "reviews": 0}'),
    "limited": (429, {"Retry-After": "120"}, GOOD),
    "down": (503, {}, GOOD),
    "page": (200, {}, b"<!doctype html><html><body>rating 4</body></html>"),
    "cut": (200, {}, GOOD[:-3]),
    "absent": (200, {}, b'{"score": 4}'),
    "echo": (200, {}, json.dumps({"rating": TOKEN}).encode()),
    "huge": (200, {"Content-Encoding": "gzip"}, gzip.compress(GOOD + b" " * 11_000_000)),
    "others": (200, {}, b'{"id": 1, "similar": [{"id": 2, "rating": 2, "reviews": 900}]}'),
    "loop": (302, {"Location": "/loop"}, b""),
    "file": (302, {"Location": "file:///dev/null"}, b""),
}


class Store(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path[1:].split("?")[0]
        self.server.asked.append(name)
        self.server.headers = self.headers
        self.server.gate.wait()
        status, headers, body = self.server.replies.get(name, (200 if name == "endless" else 404, {}, b""))
        with suppress(OSError):
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            # Without a length, a newer libcurl cannot tell the end of a TLS reply from a broken connection.
            if name not in ("endless", "unmeasured"):
                self.send_header("Content-Length", len(body))
            self.end_headers()
            self.wfile.write(body)
            while name == "endless":
                self.wfile.write(b" " * 65536)

    def log_message(self, *_):
        pass


@contextmanager
def mock_store(tls=None):
    with ThreadingHTTPServer(("127.0.0.1", 0), Store) as store:
        if tls:
            store.socket = tls.wrap_socket(store.socket, server_side=True)
        store.url = f"{'https' if tls else 'http'}://127.0.0.1:{store.server_port}"
        store.asked, store.replies, store.gate = [], dict(REPLIES), threading.Event()
        store.gate.set()
        threading.Thread(target=store.serve_forever, args=[0.02], daemon=True).start()
        yield store
        store.gate.set()
        store.shutdown()


@pytest.fixture(autouse=True)
def store(in_empty_folder, monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy") or name == "CURL_CA_BUNDLE"]:
        monkeypatch.delenv(name)
    with mock_store() as store:
        shop = {"url": f"{store.url}/{{id}}?key={TOKEN}", "value": "{rating}", "count": "{reviews}", "label": "Shop"}
        Path("shop.json").write_text(json.dumps({"shop": shop}))
        yield store


def test_a_token_that_a_reply_repeats_stays_private(store):
    store.replies["lost"] = (200, {}, f"no route for /lost?key={TOKEN}\nsorry\n".encode())
    for command in ("badge --from", "batch -o out", "badge"):
        assert TOKEN[:6] not in error(f"{command} {store.url}/lost?key={TOKEN}")


def test_only_the_source_gives_the_rating(store):
    store.replies["nope"] = (404, {"Retry-After": "100"}, b"")
    with serving("--sources shop.json") as server:
        assert server.get("/badge/shop/nope.svg").status == 404
        for query in ("value=1", "count=9", "max=10", "min=2", "aspect=A:1", "distribution=1:9"):
            assert server.get(f"/summary/shop/good.svg?{query}").status == 400, query
        assert b"4.3 out of 5" in server.get("/rating/shop/good.svg?items=10").body


@pytest.mark.parametrize("status", [201, 202, 203, 299])
def test_any_success_with_a_whole_body_is_read(store, status):
    store.replies["proxied"] = (status, {}, GOOD)
    for origin in ("shop:proxied --sources shop.json", f"{store.url}/proxied"):
        assert text(f"--from {origin}") == text("4.3")


@pytest.mark.parametrize(("status", "body"), [(204, b""), (206, GOOD)])
def test_an_empty_or_partial_response_is_an_error(store, status, body):
    store.replies["partial"] = (status, {}, body)
    assert f"HTTP status {status}" in error(f"--from {store.url}/partial", 1)


def test_an_error_that_has_an_id_is_not_an_unrated_product(store):
    store.replies["quota"] = (200, {}, b'{"error": {"id": "request-9"}}')
    Path("shop.json").write_text(json.dumps({"shop": {"url": store.url + "/{id}", "value": "{rating}", "known": "id"}}))
    assert "does not hold" in error("--from shop:quota --sources shop.json", 1)
    assert text("--from shop:others --sources shop.json") == text("none")


def test_from_every_kind_of_place(store):
    expected = text("badge 4.3 --count 12 --label Kettle")
    for place in ("-", f"{store.url}/gzip", f"{store.url}/mislabelled", "shop:moved --sources shop.json"):
        assert run(f"badge --from {place} --show-count --label {{title}}", input=GOOD).stdout.decode() == expected
    assert text("--from shop:new --sources shop.json") == text("none")
    reviews = f"badge --from {ROOT}/Examples/reviews.csv"
    assert "one image shows one" in error(reviews)
    assert text(f"{reviews} --where product_handle=burr-grinder") != text(f"{reviews} --total")
    assert 'shop has no "nope"' in error("--from shop:nope --sources shop.json")


@pytest.mark.parametrize("name", ["down", "page", "cut", "absent", "others", "echo", "huge", "endless", "loop", "file"])
def test_a_bad_reply_draws_nothing_and_shows_no_token(name):
    Path("old.svg").write_text("old")
    assert TOKEN not in error(f"badge --from shop:{name} --sources shop.json -o old.svg", 1)
    assert Path("old.svg").read_text() == "old"
    with serving("--sources shop.json") as server:
        reply = server.get(f"/badge/shop/{name}.svg")
        assert (reply.status, reply.body) == (502, b"shop is not available\n")
        assert TOKEN not in read_line(server.process.stderr)


def test_tls(store):
    request = "req -x509 -newkey ed25519 -nodes -keyout key -out cert -subj /CN=a -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *shlex.split(request)], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("cert", "key")
    trusting = {**os.environ, "SSL_CERT_FILE": "cert", "CURL_CA_BUNDLE": ""}
    with mock_store(tls) as secure:
        secure.replies["plain"] = (302, {"Location": f"{store.url}/good"}, b"")
        assert "not trusted" in error(f"--from {secure.url}/good", 1)
        assert run(f"--from {secure.url}/good", env=trusting).stdout == run("4.3").stdout
        assert "from https to http" in error(f"--from {secure.url}/plain", 1, env=trusting)


def test_a_thousand_requests_share_one_fetch_and_hold_nobody_up(store):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    store.gate.clear()
    with serving("--sources shop.json --jobs 1") as server:
        clients = [socket.create_connection(("127.0.0.1", server.port), 20) for _ in range(1000)]
        for client in clients:
            client.sendall(b"GET /badge/shop/good.svg HTTP/1.0\r\n\r\n")
        assert server.get("/badge/4.svg").status == 200
        for client in clients:
            with client:
                assert b" 504 " in client.recv(20)
        store.gate.set()
        assert server.get("/badge/shop/good.svg").body == run("badge 4.3 --label Shop").stdout
    assert store.asked == ["good"]


def test_the_command_gives_up_on_a_silent_store_or_name_server(store):
    store.gate.clear()
    Path("stall.c").write_text("unsigned sleep(unsigned); int getaddrinfo() { sleep(600); return -3; }")
    subprocess.run(["clang", "-shared", "-fPIC", "-o", "stall.so", "stall.c"], check=True)
    # The stand-in never answers, so the name is looked up nowhere.
    stalled = {**os.environ, "LD_PRELOAD": str(Path("stall.so").resolve())}
    with ThreadPoolExecutor() as pool:
        lookup = pool.submit(error, "--from http://store.invalid/a", 1, env=stalled, timeout=120)
        assert "timed out after 10 seconds" in error("--from shop:good --sources shop.json", 1)
        assert "timed out after 10 seconds" in lookup.result()


def test_memory_is_level_under_ever_new_ids():
    with serving("--sources shop.json --jobs 1") as server:

        def megabytes_after(numbers):
            assert {server.get(f"/badge/shop/{number:0200}.svg").status for number in numbers} == {404}
            return server.peak_megabytes()

        # The first round fills the cache of misses.
        full = megabytes_after(range(10_500))
        assert megabytes_after(range(10_500, 21_000)) < full + 2


def test_a_source_sends_its_headers_only_to_its_own_host(store, monkeypatch):
    headers = {"Authorization": "Bearer ${SHOP_TOKEN}", "X-Version": "2"}
    Path("shop.json").write_text(json.dumps({"shop": {"url": store.url + "/{id}", "headers": headers}}))
    for command in ("--from shop:good", "serve --port 0"):
        assert 'needs the variable "SHOP_TOKEN"' in error(f"{command} --sources shop.json")
    monkeypatch.setenv("SHOP_TOKEN", f"{TOKEN}\r\nX-Other: 1")
    assert TOKEN not in error("--from shop:good --sources shop.json") and not store.asked
    monkeypatch.setenv("SHOP_TOKEN", TOKEN)
    assert text("--from shop:moved --sources shop.json") == text("4.3")
    assert (store.headers["Authorization"], store.headers["X-Version"]) == (f"Bearer {TOKEN}", "2")
    with mock_store() as other:
        store.replies["away"] = (302, {"Location": f"{other.url}/good"}, b"")
        for name in ("away", "echo"):
            assert TOKEN not in error(f"--from shop:{name} --sources shop.json", 1)
    assert not other.asked


def test_a_source_names_its_statuses(store):
    store.replies.update(gone=(401, {}, b""), busy=(403, {}, b""))
    shop = {"url": store.url + "/{id}", "unknown-status": [401, 451], "pause-status": 403}
    Path("shop.json").write_text(json.dumps({"shop": shop}))
    with serving("--sources shop.json") as server:
        replies = [server.get(f"/rating/shop/{name}.svg") for name in ("good", "gone", "busy", "gzip", "good")]
    assert [reply.status for reply in replies] == [200, 404, 503, 503, 200] and "gzip" not in store.asked
    assert int(replies[3].getheader("Retry-After")) > 1 and not replies[0].getheader("Access-Control-Allow-Origin")


def test_a_reply_without_a_length_must_end_its_last_row(store):
    store.replies["unmeasured"] = (200, {}, b"id,rating\na,4.5\nb,3.2\n")
    with serving(f"--data {store.url}/unmeasured --refresh 1") as server:
        store.replies["unmeasured"] = (200, {}, b"id,rating\na,4.4\nb,2")
        assert "middle of a row" in next(line for line in server.process.stderr if "keeping" in line)
        assert server.get("/rating/id/b.svg").body == run("3.2").stdout


def test_a_request_supplies_only_an_id(store):
    with mock_store() as other, serving("--sources shop.json") as server:
        store.replies["away"] = (302, {"Location": f"{other.url}/good"}, b"")
        paths = {"shop/away": 502, "shop/..": 400, "shop/a%2F..%2Fgood": 400, "shop/good%3F": 404, "other/good": 404}
        for _ in range(2):
            assert {path: server.get(f"/badge/{path}.svg").status for path in paths} == paths
        assert server.get(f"/badge/4.svg?from={other.url}/good").status == 400
        assert server.get(f"{other.url}/badge/4.svg").body == run("badge 4").stdout
    assert (store.asked, other.asked) == (["away", "good%3F"], [])


def test_tables_from_a_url(store):
    store.replies["table"] = (200, {}, b"id,rating\na,4\n")
    url = f"{store.url}/table?key={TOKEN}"
    summary = run(f"batch {url} -o out --preview").stderr.decode()
    assert TOKEN not in summary + Path("out/ratingsmith-preview.html").read_text()
    with serving(f"--data {url} --refresh 1 --cors") as server:
        store.replies["table"] = REPLIES["page"]
        line = read_line(server.process.stderr)
        assert "keeping the last good data" in line and TOKEN not in line
        reply = server.get("/rating/id/a.svg")
        assert reply.body == Path("out/a.svg").read_bytes() and reply.getheader("Access-Control-Allow-Origin") == "*"


def test_a_token_in_a_bad_row_stays_out_of_the_output(store):
    store.replies["table"] = (200, {}, f"id,rating\na,4\nb,{TOKEN}\n".encode())
    run(f"batch {store.url}/table?key={TOKEN} -o out --preview", 1)
    for name in ("manifest.json", "preview.html"):
        text = Path(f"out/ratingsmith-{name}").read_text()
        assert "row 2" in text and TOKEN[:6] not in text


def test_a_table_is_left_alone_for_as_long_as_its_host_asks(store):
    store.replies["table"] = (200, {}, b"id,rating\na,4\n")
    with serving(f"--data {store.url}/table --refresh 1") as server:
        store.replies["table"] = REPLIES["limited"]
        assert "429" in read_line(server.process.stderr)
        asked = len(store.asked)
        time.sleep(2.5)
        assert len(store.asked) == asked and server.get("/rating/id/a.svg").status == 200


def test_forgiving_requests():
    with serving() as server, socket.create_connection(("127.0.0.1", server.port), 20) as client:
        reply = server.get("/badge/4.SVG?v=2&_=1&utm_source=x&cacheSeconds=9&color=&amp;count=3&label=&1700")
        assert reply.body == run("badge 4 --count 3 --label=").stdout
        assert reply.getheader("Access-Control-Allow-Origin") == "*"
        tags = f'If-None-Match: "x"\r\nif-none-match: {server.get("/badge/4.svg").getheader("ETag")}'
        client.sendall(f"GET /badge/4.svg HTTP/1.0\r\n{tags}\r\n\r\n".encode())
        assert b" 304 " in client.recv(20)


def test_an_img_shows_its_mistake(show):
    with serving("--sources shop.json") as server:
        paths = ["/badge/4.svg?colr=red", "/badge/shop/nope.svg", "/rating/7.png"]
        replies = [server.get(path, Accept="image/*") for path in paths]
        assert [reply.status for reply in replies] == [400, 404, 400]
        assert b"Did you mean color?" in replies[0].body and replies[2].body.startswith(b"\x89PNG")
        page = show("".join(f'<img src="{server.url}{path}">' for path in paths))
        assert page.evaluate("[...document.images].map(image => image.naturalHeight)") == [20] * 3


def test_the_playground_previews_what_it_copies(show):
    with serving() as server:
        page = show(f"{server.url}/?kind=badge")
        page.wait_for_selector("[name=show-value]:checked")
        page.click("[name=show-value]")
        page.wait_for_selector("#dark[src*='show-value=false']")
        assert page.get_attribute("#dark", "src") == page.input_value("#snippet-url")
