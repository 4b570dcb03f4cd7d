"""Lets files that were linked on Debian 12, with glibc 2.36, load on glibc 2.34."""

import re
from pathlib import Path

import lief

from tools import output

# The newest symbol versions that manylinux_2_34 allows. auditwheel also applies them to the bundled libstdc++.
NEWEST_VERSIONS = {"GLIBC": (2, 34), "GLIBCXX": (3, 4, 29)}
COMPAT_LIBRARY_NAME = "ratingsmith-glibc-compat.so"
# glibc_compat.c defines these.
SUPPLIED_SYMBOLS = {"arc4random", "arc4random_buf", "_dl_find_object"}
# Every glibc has these. 2.35 only added a version of each without the SVID error handling.
REVERSIONED_SYMBOLS = {"hypot", "hypotf"}


def build_compat_library(directory: Path) -> None:
    source = Path(__file__).with_name("glibc_compat.c")
    options = ["-shared", "-fPIC", "-O2", "-s", "-Wall", "-Wextra", "-Werror", f"-Wl,-soname,{COMPAT_LIBRARY_NAME}"]
    output("cc", *options, "-o", directory / COMPAT_LIBRARY_NAME, source)


def is_too_new(version_name: str) -> bool:
    prefix, _, number = version_name.partition("_")
    if prefix not in NEWEST_VERSIONS or not number[0].isdigit():
        return False
    return tuple(map(int, number.split("."))) > NEWEST_VERSIONS[prefix]


def remove_newer_versions(file: Path) -> bool:
    """Removes the file's requirements of newer symbol versions. Returns whether it needs the compat library."""
    table = output("objdump", "--dynamic-syms", file)
    references = [pair for pair in re.findall(r"\*UND\*.*\((\S+)\) +(\S+)", table) if is_too_new(pair[0])]
    names = {name for _, name in references}
    glibc_names = {name for version, name in references if version.startswith("GLIBC_")}
    if unknown_names := glibc_names - SUPPLIED_SYMBOLS - REVERSIONED_SYMBOLS:
        raise SystemExit(f"{file.name} needs {sorted(unknown_names)}, which glibc 2.34 lacks.")
    if not names:
        return False
    binary = lief.ELF.parse(file)
    assert binary is not None
    for symbol in binary.imported_symbols:
        if symbol.name in names and symbol.symbol_version:
            symbol.symbol_version.as_global()
    for requirement in binary.symbols_version_requirement:
        for version_name in [str(version.name) for version in requirement.get_auxiliary_symbols()]:
            if is_too_new(version_name):
                requirement.remove_aux_requirement(version_name)
    binary.write(file)
    return bool(names & SUPPLIED_SYMBOLS)
