"""Packs the bundle as a wheel."""

import platform
import re
import shutil
import sys
import tempfile
from pathlib import Path

from tools import output

CLASSIFIERS = [
    "Operating System :: POSIX :: Linux",
    "Programming Language :: Python :: 3",
    "Topic :: Multimedia :: Graphics",
    "Typing :: Typed",
]


def platform_tag(bundle: Path) -> str:
    """The manylinux tag of the newest glibc that any of the bundle's files asks for."""
    headers = output("objdump", "--private-headers", bundle / "bin/ratingsmith", *bundle.glob("lib/**/*.so*"))
    newest = max(int(minor) for minor in re.findall(r"\bGLIBC_2\.(\d+)", headers))
    return f"manylinux_2_{newest}_{platform.machine()}"


def add_module(bundle: Path, folder: Path) -> None:
    """Copies the Python module into the folder, with the types that the bundle's command generates."""
    module = folder / "ratingsmith"
    shutil.copytree(
        Path(__file__).parents[2] / "Python/ratingsmith", module, ignore=shutil.ignore_patterns("__pycache__")
    )
    (module / "__init__.pyi").write_text(output(bundle / "bin/ratingsmith", "manual", "python"))


def format_metadata(version: str, licence_files: list[Path]) -> str:
    """Returns the wheel's METADATA. `licence_files` are relative to its `licenses` directory."""
    fields = [
        ("Metadata-Version", "2.4"),
        ("Name", "ratingsmith"),
        ("Version", version),
        ("Summary", "Draws star ratings, badges, review summaries and cards"),
        ("Keywords", "rating,stars,reviews,badge,svg,png"),
        ("Requires-Python", ">=3.10"),
        ("Description-Content-Type", "text/markdown"),
        *(("Classifier", classifier) for classifier in CLASSIFIERS),
        *(("License-File", str(file)) for file in licence_files),
    ]
    description = Path(__file__).with_name("description.md").read_text()
    return "".join(f"{name}: {value}\n" for name, value in fields) + "\n" + description


def write_wheel(bundle: Path, version: str, destination: Path) -> Path:
    tag = f"py3-none-{platform_tag(bundle)}"
    with tempfile.TemporaryDirectory() as folder:
        # An installer copies "data" to the top of the environment. So the command lands in its bin folder with the
        # libraries where it expects them, and starts without Python.
        shutil.copytree(bundle, Path(folder, f"ratingsmith-{version}.data/data"))
        add_module(bundle, Path(folder))
        information = Path(folder, f"ratingsmith-{version}.dist-info")
        licences = information / "licenses"
        shutil.copytree(bundle / "share/doc/ratingsmith/licences", licences / "third-party")
        licence_files = sorted(file.relative_to(licences) for file in licences.rglob("*") if file.is_file())
        (information / "METADATA").write_text(format_metadata(version, licence_files))
        (information / "WHEEL").write_text(
            f"Wheel-Version: 1.0\nGenerator: ratingsmith\nRoot-Is-Purelib: false\nTag: {tag}\n"
        )
        output(sys.executable, "-m", "wheel", "pack", "--dest-dir", destination, folder)
    return destination / f"ratingsmith-{version}-{tag}.whl"
