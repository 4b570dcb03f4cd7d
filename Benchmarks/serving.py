"""Servers, each on one core, and wrk on the other. All traffic stays on loopback."""

import re
import socket
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from measure import BINARY, Scratch


@dataclass(frozen=True)
class Server:
    port: int
    process: subprocess.Popen[bytes]

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def megabytes(self) -> float:
        return int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[0]) / 1e3

    def stop(self) -> None:
        self.process.terminate()
        self.process.wait()


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def serving(command: Sequence[str | Path], port: int, core: int = 0) -> Iterator[Server]:
    server = Server(port, subprocess.Popen(["taskset", "-c", str(core), *command], stderr=subprocess.DEVNULL))
    time.sleep(0.5)
    try:
        yield server
    finally:
        server.stop()


@contextmanager
def ratingsmith_server(assets: Path, *options: str | Path) -> Iterator[Server]:
    port = free_port()
    with serving([BINARY, "serve", "--port", str(port), "--assets", assets, *options], port) as server:
        yield server


@contextmanager
def nginx_server(folder: Path, rules: str, core: int = 0) -> Iterator[Server]:
    port = free_port()
    folder.mkdir(exist_ok=True)
    (folder / "nginx.conf").write_text(
        f"daemon off; worker_processes 1; pid nginx.pid; error_log stderr; events {{}} http {{ access_log off; "
        f"keepalive_requests 1000000; open_file_cache max=10; server {{ listen 127.0.0.1:{port}; {rules} }} }}"
    )
    with serving(["nginx", "-p", folder, "-c", "nginx.conf"], port, core) as server:
        yield server


@contextmanager
def mock_store(scratch: Scratch) -> Iterator[Server]:
    """It answers /4.3-12 with that rating and that count, from wrk's core."""
    rules = """location ~ ^/(.*)-(.*)$ { return 200 '{"rating": $1, "reviews": $2}'; }"""
    with nginx_server(scratch.new(), rules, core=1) as store:
        yield store


def rate(port: int, path: str, seconds: int, connections: int = 64) -> float:
    """Requests a second. A path with placeholders is a pattern for requests that never repeat."""
    url = f"http://127.0.0.1:{port}"
    target = ["-s", str(Path(__file__).with_name("requests.lua")), url, "--", path] if "%" in path else [url + path]
    command = ["taskset", "-c", "1", "wrk", "-t1", f"-c{connections}", f"-d{seconds}s", *target]
    report = subprocess.check_output(command, text=True)
    if "Non-2xx" in report:
        raise RuntimeError(report)
    return float(re.findall(r"Requests/sec:\s*(\S+)", report)[0])
