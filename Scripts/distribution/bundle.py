"""Makes a self-contained command of the shared library, and packs it as a tarball and as a wheel.

Usage: bundle.py FOLDER VERSION DESTINATION, where FOLDER has lib/libratingsmith.so.
It prints the paths of the two files.
"""

import platform
import shutil
import sys
from pathlib import Path

from fonts import add_fonts
from libraries import add_image_loaders, add_libraries
from licences import add_licences
from tools import output
from wheels import write_wheel


def write_tarball(bundle: Path, version: str, destination: Path) -> Path:
    name = f"ratingsmith-{version}-linux-{platform.machine()}"
    tarball = destination / f"{name}.tar.gz"
    options = ["--owner=0", "--group=0", "--sort=name", f"--transform=s,^\\.,{name},"]
    # libdeflate's highest level is about 5% smaller than gzip's default.
    options.append("--use-compress-program=libdeflate-gzip -12")
    output("tar", "--create", *options, "--file", tarball, "--directory", bundle, ".")
    return tarball


def add_launcher(bundle: Path) -> None:
    (bundle / "bin").mkdir(exist_ok=True)
    source, library = Path(__file__).with_name("launcher.c"), bundle / "lib/libratingsmith.so"
    # The compiler's usual libraries would bring in the system's libgcc beside the bundle's.
    options = ["-s", "-Wl,-rpath,$ORIGIN/../lib", "-nodefaultlibs"]
    output("cc", *options, "-o", bundle / "bin/ratingsmith", source, library, "-lc")


def add_icons(bundle: Path) -> list[Path]:
    """Copies the named icons to where NamedIcons.swift looks, and returns one of them, which identifies the licence."""
    source_directory = Path("/usr/share/bootstrap-icons/svg")
    shutil.copytree(source_directory, bundle / "share/ratingsmith/icons")
    return [min(source_directory.iterdir())]


def make_self_contained(bundle: Path) -> None:
    copied_files = add_libraries(bundle) + add_fonts(bundle) + add_icons(bundle)
    add_launcher(bundle)
    add_image_loaders(bundle)
    add_licences(bundle, copied_files)


def main(bundle: Path, version: str, destination: Path) -> None:
    make_self_contained(bundle)
    print(write_tarball(bundle, version, destination), write_wheel(bundle, version, destination), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2], Path(sys.argv[3]))
