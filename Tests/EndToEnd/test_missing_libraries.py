"""A library that is missing, or too old to have a function, gives an error or a slower path, and never a trap."""

import subprocess
from pathlib import Path

import pytest

from support import ICONS, difference, error, run

LABELLED = "4.3 --show-value --format png --scale 3"


def without_function(name):
    """An environment in which looking that function up fails, as it does in an older library."""
    Path("hide.c").write_text(f"""
        #define _GNU_SOURCE
        #include <dlfcn.h>
        #include <string.h>
        void *dlsym(void *library, const char *name) {{
          void *(*real)(void *, const char *) = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34");
          return real(library, strcmp(name, "{name}") ? name : "a_missing_function");
        }}""")
    subprocess.run(["clang", "-shared", "-fPIC", "hide.c", "-o", "hide.so"], check=True)
    return {"LD_PRELOAD": str(Path("hide.so").resolve())}


@pytest.mark.parametrize(
    ("function", "arguments", "package"),
    [
        ("hb_font_get_face", LABELLED, "libharfbuzz0b"),
        ("g_object_ref", LABELLED, "libglib2.0-0"),
        ("g_object_ref", f"4 --on-icon {ICONS}/flame.svg", "libglib2.0-0"),
        ("pixman_image_unref", "4 --format png", "libpixman-1-0"),
        ("cairo_arc", "4 --show-value", "libcairo2"),
        ("libdeflate_crc32", "4 --format png", "libdeflate0"),
        ("jpeg_mem_dest", "4 --format jpeg", "libjpeg62-turbo"),
        ("WebPEncode", "4 --format webp", "libwebp7"),
        ("QRcode_encodeData", f"card 4 --template {ICONS}/../Templates/slots.svg --qr a", "libqrencode4"),
        ("curl_url_get", "--from http://", "libcurl4"),
        ("yaml_parser_parse", "4 --theme theme.yaml", "libyaml-0-2"),
        ("csv_parse", "batch - -o out", "libcsv3"),
    ],
)
def test_the_error_names_the_package(function, arguments, package):
    Path("theme.yaml").write_text("shape: heart\n")
    assert f"Install {package}." in error(arguments, 1, env=without_function(function), input=b"rating\n4\n")


def test_png_is_the_same_without_its_quicker_compressor():
    assert difference(run(LABELLED, env=without_function("isal_deflate_stateless")).stdout, run(LABELLED).stdout) == 0
