"""The shapes of vendors' exports are read without any option."""

import os
import shlex
from pathlib import Path

import pytest

from support import manifest, run, text

DIRECTORY = os.environ.get("RATINGSMITH_TEST_VENDORS")
FILES = sorted(path for path in Path(DIRECTORY).iterdir() if path.suffix != ".md") if DIRECTORY else []
# The exports without a status or a product: the total, and the number of cards.
TOTALS = {"trustpilot.csv": ((2.8, 10), 10), "google-business.json": ((4, 3), 2)}


def run_batch(file, *options, output_directory="out"):
    run(["batch", str(file), *options, "-o", output_directory])
    return manifest(output_directory)["images"]


def get_schema_options(file, *options):
    return shlex.split(text(["inspect", str(file), *options]).splitlines()[-1])


@pytest.mark.parametrize("file", FILES, ids=lambda path: path.name)
def test_ratings(file):
    options = ["--total"] if file.name in TOTALS else []
    images = run_batch(file, *options)
    assert [(image["value"], image["count"]) for image in images] == (
        [TOTALS[file.name][0]] if options else [(4, 3)] * 2
    )
    schema = get_schema_options(file, *options)
    assert schema[schema.index("--preset") + 1] != "none"
    assert run_batch(file, *schema, output_directory="stated") == images


@pytest.mark.parametrize("file", FILES, ids=lambda path: path.name)
def test_review_cards(file):
    images = run_batch(file, "--kind", "review")
    assert len(images) == (TOTALS[file.name][1] if file.name in TOTALS else 6)
    for image in images:
        footer = image["alt"].split("”. ")[1]
        assert not any(surname in footer for surname in ("Lee", "Roth", "Ash"))
        assert ("2026" in footer) == ("2026" in file.read_text())
    assert run_batch(file, *get_schema_options(file, "--kind", "review"), output_directory="stated") == images
