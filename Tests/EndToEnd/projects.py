"""Helpers for the tests of projects."""

import csv
import hashlib
import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from support import run

REVIEWS = """review_id,handle,rating,state,author,body
1,kettle,5,published,Tom Okafor,Pours exactly where I point it
2,kettle,4,published,Amira Kessler,The handle stays cool all morning
3,grinder,2,published,Sarah Ansah,It jammed after two months of use
4,scale,3,published,Jonas Pryce,Accurate but slow to settle
"""


def write_files(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def write_table(path, rows):
    with open(path, "w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def write_project(outputs, inputs=None, **top_level):
    """Writes the project as JSON, which is also YAML."""
    project = {"output": "out", "index": "index.json", "inputs": inputs or {"shop": "reviews.csv"}, "outputs": outputs}
    Path("ratingsmith.yaml").write_text(json.dumps(project | top_level, indent=1))


def build(arguments="", status=0, **options):
    return run(f"build {arguments}", status, **options).stderr.decode()


def read_index():
    return json.loads(Path("index.json").read_text())


def snapshot_files(directory="."):
    """Returns each file's bytes and inode, so that a file that is replaced by an equal one counts as a change."""
    files = (path for path in Path(directory).rglob("*") if path.is_file())
    return {str(path): (path.read_bytes(), path.stat().st_ino) for path in files}


@contextmanager
def serve_files(files):
    """Serves `files`, a mapping from paths to bytes, with ETags. Yields the origin and a list of the requests."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = files.get(self.path.split("?")[0])
            etag = f'"{hashlib.sha256(body or b"").hexdigest()}"'
            status = 500 if body is None else 304 if self.headers["If-None-Match"] == etag else 200
            requests.append((self.path, status, dict(self.headers)))
            self.send_response(status)
            self.send_header("ETag", etag)
            self.send_header("Content-Length", str(len(body) if status == 200 else 0))
            self.end_headers()
            self.wfile.write(body if status == 200 else b"")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", requests
        server.shutdown()
