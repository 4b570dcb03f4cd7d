"""Copies the libraries that the command needs into the bundle, under names of their own."""

import re
import shutil
import sysconfig
from pathlib import Path

from glibc import COMPAT_LIBRARY_NAME, build_compat_library, remove_newer_versions
from tools import output

# LazyLibrary.h looks for a library under this prefix. The loader knows a library by its name alone, so with the usual
# names the system's libcurl would be handed our older zlib or GnuTLS, or we would be handed the system's.
PREFIX = "ratingsmith-"
SYSTEM_FOLDER = Path("/usr/lib") / sysconfig.get_config_var("MULTIARCH")
# glibc cannot be moved, and libcurl stays the system's so that it gets security updates.
LEFT_TO_THE_SYSTEM = re.compile(r"(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|curl))\.so\.\d+")
# librsvg reads the pictures inside an icon with gdk-pixbuf, which has only PNG and JPEG built in.
LOADER_FOLDER = SYSTEM_FOLDER / "gdk-pixbuf-2.0/2.10.0/loaders"
IMAGE_LOADERS = [next(LOADER_FOLDER.glob(f"libpixbufloader[-_]{kind}.so")) for kind in ("bmp", "gif", "svg")]


def linked_by(file: Path) -> list[str]:
    return [name for name in output("patchelf", "--print-needed", file).split() if is_bundled(name)]


def is_bundled(name: str) -> bool:
    return not LEFT_TO_THE_SYSTEM.fullmatch(name)


def opened_later_by(file: Path) -> list[str]:
    """The libraries that the file opens on first use, which it names only as text."""
    names = re.findall(rb"\$ORIGIN/\.\./lib/ratingsmith/%b([\w.+-]+)\0" % PREFIX.encode(), file.read_bytes())
    return sorted({name.decode() for name in names})


def relink(file: Path, library_folder: str) -> None:
    needs_compat_library = remove_newer_versions(file)
    # One change at a time, since patchelf can damage a file when it makes several kinds at once.
    output("patchelf", "--set-soname", file.name, file)
    renames = [word for name in linked_by(file) for word in ("--replace-needed", name, PREFIX + name)]
    if renames:
        output("patchelf", *renames, file)
    if needs_compat_library:
        output("patchelf", "--add-needed", COMPAT_LIBRARY_NAME, file)
    if renames or needs_compat_library:
        output("patchelf", "--set-rpath", library_folder, file)


def add_libraries(bundle: Path) -> list[Path]:
    """Returns the system's files that it copied."""
    library, folder = bundle / "lib/libratingsmith.so", bundle / "lib/ratingsmith"
    folder.mkdir(parents=True)
    build_compat_library(folder)
    names = [name for name in linked_by(library) + opened_later_by(library) if is_bundled(name)]
    waiting, copied = [SYSTEM_FOLDER / name for name in names] + IMAGE_LOADERS, []
    while waiting:
        original = waiting.pop()
        if original in copied:
            continue
        copied.append(original)
        waiting += [SYSTEM_FOLDER / name for name in linked_by(original)]
        copy = folder / (PREFIX + original.name)
        shutil.copyfile(original, copy)
        relink(copy, "$ORIGIN")
    relink(library, "$ORIGIN/ratingsmith")
    return copied


def add_image_loaders(bundle: Path) -> None:
    """Writes the list that InstalledBundle.swift points gdk-pixbuf at."""
    folder = bundle / "share/ratingsmith"
    listing = output(SYSTEM_FOLDER / "gdk-pixbuf-2.0/gdk-pixbuf-query-loaders", *IMAGE_LOADERS)
    # The loader expands $ORIGIN to the folder of our GLib. The slash keeps GLib from looking in the working folder.
    listing = listing.replace(f'"{LOADER_FOLDER}/', f'"/$ORIGIN/{PREFIX}')
    (folder / "image-loaders.cache").write_text(listing)
