import gzip
import html
import os
import pty
import re
import resource
import shutil
import struct
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from support import BINARY, ICONS, difference, error, run, text


def test_help_leads_with_examples():
    for command in ("", "badge", "stepper", "batch", "kit", "serve"):
        assert text(f"{command} --help").splitlines()[2] == "Examples:"
    assert text("--version").startswith("ratingsmith 0.")


@pytest.mark.parametrize(
    "spelling",
    [
        "rating -2 --min -5 --wrap",
        "--min=-5 wrap=true -- -2",
        "--value -2 --MIN -5 --wrap true",
        "-2,0 --min -5 --no-wrap=false",
    ],
)
def test_spellings_of_one_command(spelling):
    assert text(spelling) == text("-2 --min -5 --wrap")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("7 -o a.svg", "--max"),
        ("4 --color red", "Did you mean --on-color?"),
        ("4 --colour red", "Did you mean --on-color?"),
        ("4 --off-colour red", "Did you mean --off-color?"),
        ("badge 4 --colour red", "Did you mean --color?"),
        ("kit -o a --color red", "Did you mean --on-color?"),
        ("4 --size 30", "Did you mean --item-size?"),
        ("4 --dark", "Did you mean --appearance dark?"),
        ("4 --theme dark", "Did you mean --appearance dark?"),
        ("4.3 a.svg", "put -o before"),
        ("badge a.png 4.3", "put -o before"),
        ("batch t.csv out", "put -o before"),
        ("kit -o a --zzzzzz", "ratingsmith kit --help"),
        ("batch t.csv -o a --zzzzzz", "ratingsmith batch --help"),
        ("kit assets", "put -o before"),
        ("4 --on-colr red", "Did you mean --on-color?"),
        ("4 --label", "expected a value"),
        ("bagde 4", "Did you mean ratingsmith badge?"),
        ("badge", "expected a value to draw"),
        ("4 -o a.gif", "names no format"),
        ("4 -o a.png --format svg", "agree"),
        ("4 -o a.png --scale 0", "--scale"),
        ("4 -o a.png --scale 1,2", "one scale"),
        ("4 -o a.png --scale 200", "16,384 pixels a side"),
        ("1 --max 1 --item-size 8001 -o a.png", "64 megapixels"),
        ("4 -o a.svg --embed email", ".png"),
        ("badge 4 -o a.html", "requires a rating or a stepper"),
        ("kit -o a --max 11 --step 0.001", "10,001 values"),
    ],
)
def test_wrong_usage_writes_nothing(arguments, expected):
    assert expected in error(arguments)
    assert not os.listdir()


def test_oversized_files_are_refused():
    Path("big.svg").write_bytes(b" " * 5_000_001)
    Path("bomb.svgz").write_bytes(gzip.compress(b" " * 5_000_001))
    png = (ICONS / "flame.png").read_bytes()
    Path("wide.png").write_bytes(png[:16] + struct.pack(">II", 4001, 4000) + png[24:])
    with open("huge.csv", "wb") as table:
        table.write(b"id,rating,votes\n" + b"a,4,1\n" * 30_000)
        table.truncate(2_000_000_001)
    assert "5 MB" in error("4 --on-icon big.svg") and "5 MB" in error("4 --theme big.svg")
    assert "5 MB" in error("badge 4 --logo bomb.svgz") and "5 MB" in error("4 --on-icon /dev/zero")
    assert "16 megapixels" in error("4 --on-icon wide.png")
    assert "2 GB" in error("batch huge.csv -o out")


def test_inputs_just_within_the_limits_work():
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (2_000_000_000, 2_000_000_000))

    Image.new("RGB", (4000, 4000), "red").save("large.png")
    for arguments in (
        "0.5 --max 1 --item-size 8000",
        "999.5 --max 1000 --items-per-row 50",
        f"4 --label {'i' * 1000}",
        "2.5 --on-icon large.png",
    ):
        assert run(f"{arguments} --format png", preexec_fn=cap_memory).stdout.startswith(b"\x89PNG")


def test_a_failed_write_leaves_the_old_file():
    Path("a.svg").write_text("old")
    assert "File too large" in error(
        "4.3 -o a.svg", 1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
    )
    assert os.listdir() == ["a.svg"] and Path("a.svg").read_text() == "old"
    assert "Not a directory" in error("4 -o a.svg/b.svg", 1)
    assert "No space left" in error("4 -o /dev/full", 1)


def test_binary_is_refused_on_a_terminal():
    _, terminal = pty.openpty()
    result = subprocess.run([BINARY, "4", "--format", "png"], stdout=terminal, stderr=subprocess.PIPE, check=False)
    assert result.returncode == 2 and b"terminal" in result.stderr


def test_the_environments_locale_is_ignored():
    arguments = "4.3 --show-value --count 1234 --label 骨"
    assert run(arguments, env={"LC_ALL": "zh_CN.UTF-8", "LANG": "de_DE.UTF-8"}).stdout == run(arguments).stdout


def test_stars_need_no_font():
    Path("fonts.conf").write_text("<fontconfig><cachedir>cache</cachedir></fontconfig>")
    bare = {"FONTCONFIG_FILE": str(Path("fonts.conf").resolve())}
    png, svg = (run(f"3.5 --format {name}", env=bare) for name in ("png", "svg"))

    assert difference(png.stdout, subprocess.check_output(["rsvg-convert"], input=svg.stdout)) < 1
    assert "no font is installed" in error("3.5 --show-value", env=bare)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("3.5", ""),
        ("3.5 --format png", "cairo deflate"),
        ("3.5 --count 1234", "cairo pango"),
        ("3.5 --count 1234 --format png --scale 2", "cairo deflate isal pango"),
        ("batch rows.csv -o out", "csv"),
    ],
)
def test_a_run_loads_only_the_libraries_that_it_uses(arguments, expected):
    Path("rows.csv").write_text("id,rating\n1,4\n")
    loaded = run(arguments, env={"LD_DEBUG": "files"}).stderr.decode()
    optional = (
        "archive",
        "cairo",
        "csv",
        "deflate",
        "isal",
        "lcms2",
        "microhttpd",
        "pango",
        "rsvg",
        "libjpeg",
        "xml2",
        "yajl",
        "yaml",
    )
    assert " ".join(name for name in optional if f"file=lib{name}" in loaded) == expected


def test_a_missing_or_cacheless_font_configuration_still_draws_text():
    Path("fonts.conf").write_text("<fontconfig><dir>/usr/share/fonts/truetype/dejavu</dir></fontconfig>")
    for name in ("fonts.conf", "absent.conf"):
        environment = {"FONTCONFIG_FILE": str(Path(name).resolve()), "XDG_CACHE_HOME": str(Path("cache").resolve())}
        assert run("badge 4.3", env=environment).stdout == run("badge 4.3").stdout


def test_email_markup_shows_a_2x_png_at_1x():
    markup = text("4.5 -o s.png --scale 2 --embed email")
    assert markup.startswith('<img src="s.png" alt="4.5 out of 5 stars" width="136" height="24"')
    assert Image.open("s.png").size == (272, 48)


def test_embedded_markup_is_escaped():
    label, name = '<b>"[x](y)"', 'a "b" (c)#.svg'
    assert text(["4", "--label", label, "-o", name, "--embed", "markdown"]) == (
        '![\\<b\\>"\\[x\\](y)": 4 out of 5 stars](a%20%22b%22%20%28c%29%23.svg)\n'
    )
    assert html.escape(label) in text(["4", "--label", label, "-o", name, "--embed", "html"])


def test_picture_has_a_dark_file():
    assert 'srcset="s-dark.png"' in text("3 --style editable --appearance auto -o s.png --embed html")
    assert Path("s-dark.png").read_bytes() == run("3 --style editable --appearance dark --format png").stdout


def test_completions_and_manual_page():
    script = (
        text("manual bash")
        + 'COMP_WORDS=(r badge --style f); COMP_CWORD=3; _ratingsmith r f --style; echo "${COMPREPLY[@]}"'
    )
    assert subprocess.check_output(["bash", "-c", script], text=True) == "flat flat-square for-the-badge\n"
    for shell in ("zsh", "fish"):
        subprocess.run([shutil.which(shell), "-n"], input=text(f"manual {shell}"), text=True, check=True)
    assert "\\-\\-on\\-color" in text("manual man")


@pytest.mark.parametrize("command", ["", "badge", "stepper", "badge --value"])
def test_the_value_can_be_piped(command):
    assert run(f"{command} -", input=b"\xef\xbb\xbf 4\r\n").stdout == run(f"{command} 4").stdout


@pytest.mark.parametrize(
    ("piped", "expected"), [(b"", "no text"), (b" \n", "no text"), (b"4\n5\n", "batch"), (b"4" * 1001, "1,000 bytes")]
)
def test_piped_input_must_be_one_value(piped, expected):
    assert expected in error("badge -", input=piped)


@pytest.mark.parametrize("word", ["-h", "--help"])
def test_help_is_an_option_and_never_an_options_value(word):
    assert "expected a value" in error(f"4 --label {word}") and word in text(f"4 --label={word}")
    for arguments in ("9 9", "--nonsense", "--label --clamp", "--clamp", "--label a"):
        assert text(f"badge {arguments} {word}") == text("help badge")


def test_a_list_for_one_image_has_a_hint_about_its_option():
    message = error("4 --format png,svg")
    assert "once for each format" in message and "fraction" not in message
    assert "fraction" in error("4 --scale 1,5")


def test_a_table_or_batch_option_in_a_theme_is_explained():
    batch_keys = set(re.findall(r"^ +(?:-\w, )?--([\w-]+)", text("batch --help-all"), re.M))
    kinds = ("rating", "badge", "summary", "comparison", "card", "review", "stepper")
    drawing_keys = {key for kind in kinds for key in re.findall(r"--([\w-]+)", text(f"{kind} --help-all"))}
    for key in sorted(batch_keys - drawing_keys | {"where", "sort", "limit", "output", "embed", "schema", "from"}):
        Path("theme.json").write_text(f'{{"{key}": "x"}}')
        message = error("4 --theme theme.json")
        assert "only drawing options" in message and ("Did you mean" not in message or key not in ("where", "output"))
