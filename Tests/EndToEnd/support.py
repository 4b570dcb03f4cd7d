import http.client
import io
import json
import os
import re
import shlex
import shutil
import subprocess
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import numpy
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("RATINGSMITH_TEST_BINARY", str(ROOT / ".build/release/ratingsmith"))
SHARED_LIBRARY = ROOT / ".build/release/libratingsmith-shared.so"
ICONS = ROOT / "Fixtures/Icons"
SHARED_DATA = os.environ.get("RATINGSMITH_TEST_DATA")
SHARED_EXPORTS = os.environ.get("RATINGSMITH_TEST_EXPORTS")
# The seconds after which a wait fails its test.
TIMEOUT = 20


def chromium_path():
    return shutil.which("chromium")


def run(arguments, status=0, **options):
    words = shlex.split(arguments) if isinstance(arguments, str) else arguments
    result = subprocess.run([BINARY, *words], capture_output=True, check=False, **options)
    assert result.returncode in (status if isinstance(status, tuple) else (status,)), result.stderr.decode()
    return result


def text(arguments):
    return run(arguments).stdout.decode()


def error(arguments, status=2, **options):
    result = run(arguments, status, **options)
    assert not result.stdout
    return result.stderr.decode()


def wait_until(condition, timeout=TIMEOUT, interval=0.01):
    """Polls `condition` until it returns a true value, and returns that. Fails after `timeout` seconds."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"{condition} was still false after {timeout} s"
        time.sleep(interval)
    return result


def read_line(stream):
    """Returns the next line of a pipe. Fails at the end of the file, or after `TIMEOUT` seconds."""
    lines = []
    reader = threading.Thread(target=lambda: lines.append(stream.readline()), daemon=True)
    reader.start()
    reader.join(TIMEOUT)
    assert lines, f"no line within {TIMEOUT} s"
    assert lines[0], "the pipe was closed"
    return lines[0]


def manifest(folder="out"):
    return json.loads((Path(folder) / "ratingsmith-manifest.json").read_text())


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def pixels(png, background="white"):
    image = Image.open(io.BytesIO(png)).convert("RGBA")
    return numpy.asarray(
        Image.alpha_composite(Image.new("RGBA", image.size, background), image).convert("RGB"), dtype=int
    )


def difference(first, second, background="white"):
    """The mean, over the pixels, of the largest difference in a channel."""
    return numpy.abs(pixels(first, background) - pixels(second, background)).max(axis=2).mean()


class Server:
    def __init__(self, process, port):
        self.process, self.port, self.url = process, port, f"http://127.0.0.1:{port}"

    def connect(self):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT)
        connection.connect()
        return connection

    def get(self, path, method="GET", **headers):
        connection = self.connect()
        connection.request(method, path, headers={name.replace("_", "-"): value for name, value in headers.items()})
        response = connection.getresponse()
        response.body = response.read()
        connection.close()
        return response

    def peak_megabytes(self):
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) / 1000


@contextmanager
def serving(arguments="", env=None):
    command = [BINARY, "serve", "--port", "0", *shlex.split(arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=env) as process:
        try:
            while not (line := read_line(process.stderr)).startswith("Serving"):
                pass
            yield Server(process, int(line.rsplit(":", 1)[1].strip("/\n")))
        finally:
            process.terminate()
            try:
                assert process.wait(TIMEOUT) == 0
            finally:
                process.kill()


PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    return [block for page in PAGES for block in re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.S)]
