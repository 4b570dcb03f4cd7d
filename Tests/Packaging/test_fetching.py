"""The system's libcurl beside the bundled libraries, against an https mock on loopback."""

import json
import re
import shlex
import ssl
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support import run

BADGE = "badge --label Shop --format png"


@pytest.fixture(params=["furnished_13", "virtual_environment", "container"])
def installation(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def store(installation, tmp_path):
    """The mock's URL. Its certificate is /tmp/cert in the system."""
    request = "req -x509 -newkey ed25519 -nodes -keyout key -out cert -subj /CN=a -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *shlex.split(request)], check=True, capture_output=True, cwd=tmp_path)
    installation.system.add(tmp_path / "cert")
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    (tmp_path / "kettle").write_text('{"rating": 4.3}')
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"https://127.0.0.1:{server.server_port}"
        server.shutdown()


def tracing(log):
    """Trusts the mock, and has the loader bind every symbol at once and say to what."""
    return {"SSL_CERT_FILE": "cert", "LD_BIND_NOW": "1", "LD_DEBUG": "bindings", "LD_DEBUG_OUTPUT": log}


def check_bindings(installation, log, first, second):
    [file] = (installation.system.folder / "tmp").glob(f"{log}.*")
    trace = file.read_text()
    file.unlink()
    assert trace.index(first) < trace.index(second)
    pairs = set(re.findall(r"binding file (.*?) \[0\] to (.*?) \[0\]", trace))
    is_glibc = re.compile(r"/(libc|libm|ld-linux.*)\.so|linux-vdso").search
    crossings = {
        (user, provider)
        for user, provider in pairs
        if ("ratingsmith" in user) != ("ratingsmith" in provider) and not is_glibc(user) and not is_glibc(provider)
    }
    assert len(pairs) > 100 and not crossings


def test_libcurl_before_the_bundled_libraries(installation, store):
    result = installation.run(f"{BADGE} --logo flame.svg --from {store}/kettle", **tracing("from"))
    assert result.stdout == run(f"{BADGE} --logo flame.svg 4.3").stdout
    check_bindings(installation, "from", first="libcurl", second="libpango")


def test_libcurl_after_the_bundled_libraries(installation, store):
    sources = {"shop": {"url": store + "/{id}", "value": "{rating}", "label": "Shop"}}
    (installation.system.folder / "tmp/shop.json").write_text(json.dumps(sources))
    with installation.serving("--sources shop.json", **tracing("serve")) as server:
        assert server.get("/badge/4.png").status == 200
        assert server.get("/badge/shop/kettle.png").body == run(f"{BADGE} 4.3").stdout
    check_bindings(installation, "serve", first="ratingsmith-libgnutls", second="libcurl")


def test_certificates_are_verified(installation, store):
    assert b"not trusted" in installation.run(f"--from {store}/kettle", 1).stderr
    assert b"Install ca-certificates" in installation.run(f"--from {store}/kettle", 1, SSL_CERT_FILE="none").stderr


def test_without_libcurl_the_error_names_it(bare_13):
    assert b"Install libcurl4." in bare_13.run("--from https://127.0.0.1/kettle", 1).stderr
