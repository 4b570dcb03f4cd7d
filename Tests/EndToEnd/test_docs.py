"""The docs' commands run, their links lead somewhere, and their nginx block works."""

import json
import os
import re
import shlex
import shutil
import socket
import subprocess
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from support import BINARY, PAGES, ROOT, Server, blocks, read_line, run, serving, text, wait_until

RASTER_FORMATS = {".png": "PNG", ".jpg": "JPEG", ".webp": "WEBP"}


@pytest.fixture(autouse=True)
def beside_the_examples(in_empty_folder):
    for name in ("Examples", "Fixtures"):
        os.symlink(ROOT / name, name)


def check_output_path(path):
    """Asserts that a file, or every file of a directory or an archive, is valid for its extension and is not blank."""
    if path.suffix in (".zip", ".tar"):
        shutil.unpack_archive(path, "unpacked")
        check_output_path(Path("unpacked"))
    elif path.is_dir():
        files = [file for file in path.rglob("*") if file.is_file()]
        assert any(file.suffix in (".svg", ".xml", *RASTER_FORMATS) for file in files)
        for file in files:
            check_output_path(file)
        for manifest_path in path.glob("ratingsmith-manifest*.json"):
            manifest = json.loads(manifest_path.read_text())
            assert manifest["images"] and not manifest["errors"]
            assert all((path / name).is_file() for image in manifest["images"] for name in image["files"])
    elif path.suffix in RASTER_FORMATS:
        with Image.open(path) as image:
            assert image.format == RASTER_FORMATS[path.suffix] and image.convert("RGBA").getcolors(1) is None, path
    elif path.suffix in (".svg", ".xml"):
        assert any(element.tag.endswith("path") for element in ElementTree.parse(path).iter()), path
    elif path.suffix == ".json":
        assert json.loads(path.read_text()), path
    else:
        expected = {".pdf": b"%PDF-", ".html": b"</", ".css": b"{", ".js": b"addEventListener"}[path.suffix]
        assert expected in path.read_bytes(), path


@pytest.mark.parametrize(
    "command", [line for block in blocks("sh") for line in block.splitlines() if line != "Scripts/test"]
)
def test_command(command):
    fetches = r"--sources|curl |(--from|--data|batch)[ =]\S*:"
    assert not re.search(fetches, command), "A command that fetches belongs in a console block, which is not run."
    if command.startswith("ratingsmith serve"):
        with serving(command.removeprefix("ratingsmith serve").replace("--port 8080", "")) as server:
            assert server.get("/badge/id/kettle.svg?show-count").status == 200
        return
    path = f"{Path(BINARY).parent}:{os.environ['PATH']}"
    command = command.replace("Scripts/run", f"{ROOT}/Scripts/run")
    printed = subprocess.check_output(command, shell=True, env={**os.environ, "PATH": path})
    if command.startswith("ratingsmith inspect"):
        assert (b"--title" if command.endswith(".svg") else b"--value") in printed
        return
    words = shlex.split(command)
    output_paths = [Path(path) for flag, path in pairwise(words) if flag in ("-o", "--index", ">")]
    assert output_paths
    for output_path in output_paths:
        check_output_path(output_path)
    assert (b"<img " in printed or b"![" in printed) == ("--embed" in words and "batch" not in words)
    assert (b'"@context"' in printed) == ("--schema" in words and "batch" not in words)


def list_anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_generated_pages_are_current_and_links_lead_somewhere():
    assert (ROOT / "docs/options.md").read_text() == text("manual markdown")
    for command in re.findall(r"`ratingsmith (.*)` \|", (ROOT / "docs/gallery.md").read_text()):
        assert text(command).startswith("<svg")
    for page in [*PAGES, ROOT / "CHANGELOG.md"]:
        for target, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
            path = page.parent / (target or page.name)
            assert path.exists(), f"{page.name}: {target}"
            assert not anchor or anchor in list_anchors(path), f"{page.name}: {target}#{anchor}"
    Path("theme.json").write_text(next(block for block in blocks("json") if "brand-color" in block))
    assert text("3 --theme theme.json") != text("3")


def test_nginx_with_two_replicas():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        proxy = Server(None, probe.getsockname()[1])
    with serving("--access-log") as first, serving("--access-log") as second:
        ports = {"8080": proxy.port, "8081": first.port, "8082": second.port}
        block = re.sub(r"808\d", lambda port: str(ports[port[0]]), blocks("nginx")[0])
        folders = "".join(f"{name}_temp_path {name};" for name in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        Path("nginx.conf").write_text(f"daemon off; pid pid; events {{}} http {{ access_log off; {folders} {block} }}")
        with subprocess.Popen(["nginx", "-p", os.getcwd(), "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                wait_until(lambda: Path("pid").exists() or nginx.poll() is not None)
                replies = [proxy.get("/badge/4.3.svg") for _ in range(4)]
            finally:
                nginx.terminate()
        assert {(reply.body, reply.getheader("ETag")) for reply in replies} == {
            (run("badge 4.3").stdout, replies[0].getheader("ETag"))
        }
        assert all("/badge/4.3.svg" in read_line(replica.process.stdout) for replica in (first, second))
