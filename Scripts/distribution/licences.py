"""Gathers the licence of everything that the bundle takes from others."""

import shutil
from pathlib import Path

from tools import output

INTRODUCTION = """\
This bundle holds files from the Debian packages below. Each one's copyright and licence are in the file of its name in
this folder, and the texts that those refer to under /usr/share/common-licenses are in common-licenses. The libraries
are unchanged but for their names, their search paths and the symbol versions that they require.
`apt-get source SOURCE=VERSION` fetches the source of each.

The Swift runtime is linked into the command, and swift-runtime.txt is its licence.

PACKAGE SOURCE=VERSION
"""


def find_packages(files: list[Path]) -> list[str]:
    """Returns the sorted names of the Debian packages that own `files`. It fails if any file has no owner."""
    # dpkg knows some of the files in /usr/lib by their older path in /lib.
    patterns = ["*" + str(file.resolve()).removeprefix("/usr") for file in files]
    return sorted({line.split(":")[0] for line in output("dpkg-query", "--search", *patterns).splitlines()})


def add_licences(bundle: Path, copied_files: list[Path]) -> None:
    folder = bundle / "share/doc/ratingsmith/licences"
    (folder / "common-licenses").mkdir(parents=True)
    packages = find_packages(copied_files)
    for package in packages:
        notice = Path("/usr/share/doc", package, "copyright").read_bytes()
        (folder / f"{package}.txt").write_bytes(notice)
        for text in Path("/usr/share/common-licenses").iterdir():
            if f"common-licenses/{text.name}".encode() in notice:
                shutil.copyfile(text, folder / "common-licenses" / text.name)
    sources = output(
        "dpkg-query", "--show", r"--showformat=${Package} ${source:Package}=${source:Version}\n", *packages
    )
    (folder / "README.txt").write_text(INTRODUCTION + sources)
