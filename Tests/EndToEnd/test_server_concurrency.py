"""The order in which the server answers concurrent requests. No test here depends on how long a request takes."""

import os
import select
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from PIL import Image

from support import read_line, serving, wait_until

# Blocks the thread that first loads $BLOCKED_LIBRARY, from creating the file "blocked" until "released" exists.
BLOCKING_DLOPEN = """
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void *dlopen(const char *name, int flags) {
  if (name && strstr(name, getenv("BLOCKED_LIBRARY"))) {
    close(creat("blocked", 0600));
    while (access("released", F_OK)) usleep(10000);
  }
  return ((void *(*)(const char *, int))dlsym(RTLD_NEXT, "dlopen"))(name, flags);
}
"""


def send_request(server, path):
    connection = server.connect()
    connection.request("GET", path)
    return connection


def has_response(connection):
    return bool(select.select([connection.sock], [], [], 0)[0])


@contextmanager
def serve_with_blocked_request(path, library):
    """Yields a server with one thread for each cost class, in which a request for `path` blocks in `library`."""
    Path("block.c").write_text(BLOCKING_DLOPEN)
    subprocess.run(["clang", "-shared", "-fPIC", "-o", "block.so", "block.c"], check=True)
    environment = {**os.environ, "LD_PRELOAD": str(Path("block.so").resolve()), "BLOCKED_LIBRARY": library}
    with serving("--assets . --jobs 1", env=environment) as server:
        try:
            connection = send_request(server, path)
            wait_until(Path("blocked").exists)
            yield server
            assert not has_response(connection)
        finally:
            Path("released").touch()
        assert connection.getresponse().status == 200


@pytest.mark.parametrize(
    ("costly_path", "library", "cheaper_paths"),
    [
        ("/rating/4.webp?scale=35", "libwebp", ["/badge/4.svg"]),
        ("/card/4.webp?image=small", "libwebp", ["/badge/4.svg", "/card/4.png?title=A"]),
        ("/card/4.png?image=large", "libjpeg", ["/badge/4.svg", "/card/4.png?title=A", "/card/4.png?image=small"]),
    ],
    ids=["large image", "photograph", "large photograph"],
)
def test_costly_requests_do_not_block_cheaper_ones(costly_path, library, cheaper_paths):
    Image.new("RGB", (80, 60), "teal").save("small.png")
    Image.new("L", (4100, 4100)).save("large.jpg")
    with serve_with_blocked_request(costly_path, library) as server:
        for path in cheaper_paths:
            assert server.get(path).status == 200


def test_no_thread_has_a_lower_priority():
    """A thread with a lower priority would starve on a busy machine."""
    Image.new("RGB", (80, 60), "teal").save("small.png")
    with serving("--assets . --jobs 1") as server:
        assert server.get("/card/4.png?image=small").status == 200
        thread_ids = [int(name) for name in os.listdir(f"/proc/{server.process.pid}/task")]
        priorities = {os.getpriority(os.PRIO_PROCESS, thread_id) for thread_id in thread_ids}
        assert len(thread_ids) > 3 and priorities == {os.getpriority(os.PRIO_PROCESS, 0)}


def test_idle_clients_do_not_block_requests():
    with serving("--jobs 1 --timeout 3600 --access-log") as server:
        idle_connections = [server.connect() for _ in range(100)]
        idle_connections[0].sock.sendall(b"GET /rat")
        assert server.get("/badge/4.svg").status == 200
        assert '"GET /badge/4.svg" 200' in read_line(server.process.stdout)
        assert not any(map(has_response, idle_connections))


def test_idle_clients_are_disconnected_after_the_timeout():
    with serving("--jobs 1") as default_server, serving("--jobs 1 --timeout 1") as server:
        earlier_connection = default_server.connect()
        earlier_connection.sock.sendall(b"GET /rat")
        idle_connections = [server.connect() for _ in range(2)]
        idle_connections[0].sock.sendall(b"GET /rat")
        assert [connection.sock.recv(1) for connection in idle_connections] == [b"", b""]
        assert not has_response(earlier_connection)


def test_a_connection_past_the_limit_is_served_only_after_another_closes():
    with serving("--jobs 1 --max-connections 2 --timeout 3600") as server:
        open_connections = [send_request(server, "/healthz") for _ in range(2)]
        assert [connection.getresponse().read() for connection in open_connections] == [b"ok\n"] * 2
        waiting_connection = send_request(server, "/healthz")
        # One thread serves every connection, so without the limit it would answer the earlier request first.
        for connection in open_connections * 20:
            connection.request("GET", "/healthz")
            assert connection.getresponse().read() == b"ok\n"
        assert not has_response(waiting_connection)
        open_connections[0].close()
        assert waiting_connection.getresponse().status == 200
