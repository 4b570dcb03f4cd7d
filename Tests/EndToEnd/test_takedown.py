"""The card of a review that is no longer public is deleted by the next run that reads its row."""

import json
import os
import random
import shlex
import subprocess
import time
from pathlib import Path

import pytest

from support import BINARY, contents, error, manifest, run

HEADER = "review_id,sku,rating,author,body,state"
ROWS = ["1,cup,5,Ida Berg,WITHDRAWN words,{}", "2,cup,4,Bo Lind,Good value,{}", "3,pot,4,Cy Dahl,Pours well,{}"]
CARDS = "batch t.csv --kind review -o out"


def write_table(*states, extra_rows=(), has_ids=True):
    lines = [HEADER, *extra_rows, *(row.format(state) for row, state in zip(ROWS, states, strict=True))]
    Path("t.csv").write_text("".join((line if has_ids else line.split(",", 1)[1]) + "\n" for line in lines))


def find_traces(mark="WITHDRAWN"):
    return [name for name, data in contents(".").items() if mark.encode() in data and name != "t.csv"]


@pytest.mark.parametrize("has_ids", [True, False])
@pytest.mark.parametrize(
    ("states", "extra_rows", "options", "status"),
    [
        (("deleted", "ok", "ok"), (), "", 0),
        (("deleted", "ok", "ok"), ("9,jug,3,Di Ek,A new review,ok",), "--preview", 0),
        (("deleted", "ok", "ok"), ("9,jug,3,Di Ek,Nice, very nice,ok",), "", 1),
        (("ok", "ok", "ok"), ("1,cup,5,Ida Berg,WITHDRAWN words,spam",), "", 0),
        (("deleted", "deleted", "deleted"), (), "--prune", 2),
        (("deleted", "legal", "ok"), (), "", 2),
        (("deleted", "ok", "ok"), (), "--where sku=none", 2),
        (("deleted", "ok", "ok"), (), "--format png --shard 2/2", 0),
    ],
)
def test_withdrawn_review_leaves_no_trace(states, extra_rows, options, status, has_ids):
    write_table("ok", "ok", "ok", has_ids=has_ids)
    run(f"{CARDS} --preview --index index.json")
    assert len(find_traces()) == 4
    write_table(*states, extra_rows=extra_rows, has_ids=has_ids)
    if "--shard" in options:
        os.remove("index.json")
    else:
        options += " --index index.json"
    assert b"of non-public reviews" in run(f"{CARDS} {options}", status).stderr
    assert find_traces() == []
    assert states[2] != "ok" or any(name.endswith(".svg") for name in find_traces("Pours well"))
    assert all(Path("out", name).exists() for image in manifest()["images"] for name in image["files"])


def test_takedown_precedes_prune_guard_and_conflicts():
    write_table("ok", "ok", "ok")
    run(CARDS)
    Path("t.csv").write_text(f"{HEADER}\n{ROWS[0].format('spam')}\n7,jug,3,Di Ek,New,ok\n")
    assert "over half" in error(f"{CARDS} --prune")
    assert sorted(os.listdir("out")) == ["2.svg", "3.svg", "ratingsmith-manifest.json"]


def test_run_of_another_kind_takes_card_down():
    write_table("ok", "ok", "ok")
    run(CARDS)
    run("batch t.csv -o out")
    write_table("deleted", "ok", "ok")
    run("batch t.csv -o out")
    assert sorted(path.stem for path in Path("out").glob("*.svg")) == ["2", "3", "cup", "pot"]


@pytest.mark.parametrize(
    "row",
    ["1,cup,5,,,deleted", "1,mug,5,Ida Berg,WITHDRAWN words,deleted", "1,cup,5,Berg, Ida,WITHDRAWN words,deleted"],
)
def test_review_is_recognised_after_its_row_changes(row):
    write_table("ok", "ok", "ok")
    run(CARDS)
    Path("t.csv").write_text(f"{HEADER}\n{row}\n{ROWS[1].format('ok')}\n")
    run(CARDS, (0, 1))
    assert not Path("out/1.svg").exists()


@pytest.mark.parametrize(
    "table",
    [
        f"{HEADER}\n{ROWS[1].format('ok')}\n",
        f"{HEADER}\n{ROWS[0].format('ok')}\n1,jug,1,Di Ek,Another product's first review,spam\n",
        f"{HEADER.replace('state', 'approved')}\n{ROWS[0].format('')}\n",
        "id,name,rating,reviews,status\n1,Cup,4.3,9,draft\n",
    ],
    ids=["missing row", "id of another product", "empty status column", "table of products"],
)
def test_public_card_is_not_taken_down(table):
    write_table("ok", "ok", "ok")
    run(CARDS)
    Path("t.csv").write_text(table)
    run("batch t.csv --name x{row} --format png -o out", (0, 2))
    assert Path("out/1.svg").exists()


def test_dry_run_only_reports_takedown():
    write_table("ok", "ok", "ok")
    run(CARDS)
    write_table("deleted", "ok", "ok")
    before = contents("out")
    assert b"would delete 1 image of non-public reviews" in run(f"{CARDS} --dry-run").stderr
    assert contents("out") == before


def test_cards_of_version_0_3_are_taken_down():
    os.mkdir("out")
    alts = {"cup-7": "5 out of 5 stars. “WITHDRAWN words”. Ida B.", "pot-8": "4 out of 5 stars. “Pours well”. Cy D."}
    images = [{"row": 1, "name": name, "alt": alt, "files": [f"{name}.svg"]} for name, alt in alts.items()]
    recorded = {"version": 1, "images": images, "errors": [], "stale": ["2.svg"]}
    Path("out/ratingsmith-manifest.json").write_text(json.dumps(recorded))
    for name in ("cup-7.svg", "pot-8.svg", "2.svg", "ratingsmith-preview.html"):
        Path("out", name).write_text("old")
    write_table("deleted", "spam", "ok")
    run(CARDS)
    assert sorted(os.listdir("out")) == ["3.svg", "pot-8.svg", "ratingsmith-manifest.json"]


def test_manifest_redacts_cells_in_errors():
    Path("t.csv").write_text(f"{HEADER}\n{ROWS[1].format('ok')}\n4,cup,ida@mail.example,5,Text,ok\n")
    assert b"ida@mail.example" in run(f"{CARDS} --preview", 1).stderr
    assert find_traces("mail.example") == []


class RandomShop:
    """A changing review export, and a directory that has the shop's own files too."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.has_ids = seed % 2 == 0
        self.states = dict.fromkeys(range(24), "published")
        self.foreign_files = {}
        os.mkdir("out")

    def add_foreign_file(self):
        number = self.rng.randrange(30)
        name = self.rng.choice([f"{number}", f"p{number % 6}", f"p{number % 6}-{number}"]) + self.rng.choice(
            [".svg", ".pdf"]
        )
        is_listed = any(name in path.read_text() for path in Path("out").glob("*manifest*"))
        if not Path("out", name).exists() and not is_listed:
            self.foreign_files[name] = self.rng.randbytes(20)
            Path("out", name).write_bytes(self.foreign_files[name])

    def write_export(self):
        """Returns the numbers of the non-public reviews in it."""
        self.states[self.rng.randrange(24)] = self.rng.choice(["deleted", "spam", "published"])
        numbers = self.rng.sample(range(24), self.rng.choice([24, 24, 20, 5]))
        rows = [f"{n},p{n % 6},{n % 5 + 1},Ida Berg,Review MARK{n}X,{self.states[n]}" for n in numbers]
        rows += self.rng.choice([[], [], ["77,p1,4,Bo,Nice, very nice,published"], ["78,p1,4,Bo,Text,unheard-of"]])
        lines = [line if self.has_ids else line.split(",", 1)[1] for line in [HEADER, *rows]]
        is_error_page = self.rng.random() < 0.1
        Path("t.csv").write_text("<html><body>Error</body></html>" if is_error_page else "\n".join(lines) + "\n")
        return [] if is_error_page else [n for n in numbers if self.states[n] != "published"]

    def run_batch(self):
        """Returns whether the run was left to finish."""
        choices = [
            ["--kind review"] * 4 + ["--kind rating", "--kind card"],
            ["--format svg", "--format svg", "--format svg,pdf"],
            ["", "", "--shard 1/2", "--shard 2/2", "--shard 3/3"],
            ["", "--prune", "--prune --force"],
            ["", "--preview"],
            ["", "", "--limit 6"],
        ]
        options = shlex.split(" ".join(self.rng.choice(group) for group in choices))
        is_killed, delay = self.rng.random() < 0.3, self.rng.uniform(0.005, 0.08)
        with subprocess.Popen([BINARY, "batch", "t.csv", "-o", "out", *options], stderr=subprocess.DEVNULL) as process:
            if is_killed:
                time.sleep(delay)
                process.kill()
            assert process.wait(60) in (0, 1, 2, -9)
        return process.returncode >= 0


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_ROUNDS", "1")) * 6))
def test_random_batches_keep_foreign_files_and_no_withdrawn_card(seed):
    shop = RandomShop(seed)
    checked_count = 0
    for step in range(30):
        if step % 8 == 3:
            shop.add_foreign_file()
        non_public = shop.write_export()
        has_finished = shop.run_batch()
        assert shop.foreign_files.items() <= contents("out").items()
        if has_finished:
            assert [trace for number in non_public for trace in find_traces(f"MARK{number}X")] == []
            checked_count += len(non_public)
    assert checked_count > 0
