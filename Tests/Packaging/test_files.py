"""What the tarball and the wheel hold, and the tools that install the wheel."""

import re
import subprocess
import tarfile
import zipfile
from email import message_from_bytes
from pathlib import Path

from support import run
from systems import VERSION, Installation, built

LABELLED = "4.3 --show-value --format png"


def test_the_tarball_is_small_and_has_licences_but_no_libcurl():
    assert built("*.tar.gz").stat().st_size < 45_000_000
    with tarfile.open(built("*.tar.gz")) as archive:
        sizes = {member.name.rsplit("/", 1)[-1]: member.size for member in archive}
    for licence in ("swift-runtime.txt", "fonts-inter.txt", "fonts-dejavu-core.txt", "librsvg2-2.txt", "LGPL-2.1"):
        assert sizes[licence] > 1000
    assert sizes["bootstrap-icons.txt"] > 1000 and sizes["shop.svg"] > 100
    assert not [name for name in sizes if re.search(r"libcurl|libc\.so|ca-certificates", name)]


def test_auditwheel_agrees_with_the_tag():
    report = " ".join(subprocess.check_output(["auditwheel", "show", built("*.whl")], text=True).split())
    assert f'consistent with the following platform tag: "{built("*.whl").stem.split("-")[-1]}"' in report


def test_the_wheel_has_the_oldest_tag_a_description_and_licences():
    assert "-manylinux_2_34_" in built("*.whl").name
    directory = f"ratingsmith-{VERSION}.dist-info"
    with zipfile.ZipFile(built("*.whl")) as wheel:
        metadata = message_from_bytes(wheel.read(f"{directory}/METADATA"))
        licences = {
            Path(name).name: wheel.read(f"{directory}/licenses/{name}") for name in metadata.get_all("License-File")
        }
    assert all(len(licences[name]) > 1000 for name in ("libcairo2.txt", "swift-runtime.txt", "LGPL-2.1"))
    assert "import ratingsmith" in metadata.get_payload() and not metadata["License-Expression"]


def test_the_oldest_system_has_glibc_2_34(oldest_glibc):
    assert b"version 2.34" in Installation(oldest_glibc.system, "/lib64/libc.so.6").run("").stdout


def test_the_bundled_unwinder_catches_exceptions_on_glibc_2_34(oldest_glibc, tmp_path):
    (tmp_path / "a.cpp").write_text("int main() { try { throw 7; } catch (int status) { return status; } }")
    [directory] = oldest_glibc.system.folder.glob("opt/*/*/lib/ratingsmith")
    libraries = [directory / f"ratingsmith-{name}" for name in ("libstdc++.so.6", "libgcc_s.so.1")]
    subprocess.run(["c++", "-nodefaultlibs", "a.cpp", *libraries, "-lc"], check=True, cwd=tmp_path)
    program = Installation(oldest_glibc.system, oldest_glibc.system.add(tmp_path / "a.out"))
    assert program.run("", 7, LD_LIBRARY_PATH=f"/{directory.relative_to(oldest_glibc.system.folder)}").stderr == b""


def test_pipx(tmp_path, monkeypatch):
    for variable in ("PIPX_HOME", "PIPX_BIN_DIR", "PIPX_MAN_DIR"):
        monkeypatch.setenv(variable, str(tmp_path / variable))
    subprocess.run(["pipx", "install", built("*.whl")], check=True)
    assert subprocess.check_output([tmp_path / "PIPX_BIN_DIR/ratingsmith", *LABELLED.split()]) == run(LABELLED).stdout


def test_uvx(tmp_path):
    command = ["uvx", "--offline", "--cache-dir", tmp_path, "--from", built("*.whl"), "ratingsmith", *LABELLED.split()]
    assert subprocess.check_output(command) == run(LABELLED).stdout
