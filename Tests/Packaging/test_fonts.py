"""The bundled fonts come first, and the system's serve other scripts."""

import subprocess

import pytest

from support import run

JAPANESE = "4 --label 評価です --format png"


@pytest.mark.parametrize("environment", [{}, {"HOME": "/nonexistent"}, {"HOME": "/usr", "TMPDIR": "/usr"}])
def test_other_scripts_need_no_writable_folder(furnished_13, environment):
    result = furnished_13.run(JAPANESE, **environment)
    assert result.stderr == b""
    assert result.stdout == run(JAPANESE).stdout


def test_a_missing_script_names_its_package(bare_13):
    assert b"fonts-noto-cjk" in bare_13.run(JAPANESE, 2).stderr


@pytest.mark.parametrize("options", ["--label 'שלום ∰ Ԁᴁ'", "--label Aa --font serif", "--label Aa --font sans"])
def test_the_system_does_not_replace_what_the_bundle_can_draw(bare_13, furnished_13, options):
    assert furnished_13.run(f"4 {options}").stdout == bare_13.run(f"4 {options}").stdout


def test_thai_wraps_between_words(container):
    card = "card 4 --format png --title " + "กาต้มน้ำไฟฟ้าคอห่านสำหรับชงกาแฟที่บ้าน" * 2
    assert container.run(card).stdout == run(card).stdout


def test_the_bare_systems_have_no_fonts(bare_12, bare_13):
    for installation in (bare_12, bare_13):
        packages = subprocess.check_output(installation.system.command(["dpkg-query", "--show"]), text=True)
        assert "libc6" in packages and "font" not in packages
