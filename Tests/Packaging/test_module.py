"""The Python module from the wheel, on systems that have only Python."""

from pathlib import Path

import pytest

from support import blocks, run
from systems import Installation


@pytest.fixture(params=["glibc-2.34", "bookworm", "trixie"])
def python(request, python_environments):
    return python_environments(request.param)


def execute(python, source, **environment):
    Path("script.py").write_text(source)
    return python.run(python.system.add(Path("script.py")), **environment).stdout


def test_the_sample_gives_the_commands_bytes(python):
    sample = next(block for block in blocks("python") if "ratingsmith.read" in block)
    printed = execute(python, sample + "import sys; sys.stdout.flush(); sys.stdout.buffer.write(svg.encode() + png)")
    command = "badge 4.3 --count 1234 --label Shop"
    assert printed.endswith(run(command).stdout + run(f"{command} --format png --scale 2").stdout)
    assert b"gooseneck-kettle 4.541666667 24" in printed


def test_a_million_calls_leave_memory_level(python):
    source = """
import ratingsmith, resource
for half in (0, 500_000):
    for count in range(half, half + 500_000):
        ratingsmith.badge(count % 50 / 10, count=count).svg()
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
    first, second = map(int, execute(python, source).split())
    assert second - first < 2_000


def test_rows_and_pictures_in_memory(python):
    source = """
import ratingsmith, sys
[product] = ratingsmith.read({"sku": "mug", "rating": rating} for rating in (5, 4))
sys.stdout.buffer.write(ratingsmith.card(product.value, image=open("photograph.jpg", "rb").read()).png())
"""
    assert execute(python, source) == run("card 4.5 --image photograph.jpg --format png").stdout


@pytest.mark.parametrize("release", ["bookworm", "trixie"])
def test_it_draws_beside_pycairo_and_pillow(python_environments, fresh, release):
    python = Installation(fresh(python_environments(release).system), "/opt/venv/bin/python")
    python.system.shell("apt-get install -y --no-install-recommends python3-cairo python3-pil fonts-dejavu-core")
    source = """
import io, sys, cairo, ratingsmith
from PIL import Image
def letter():
    surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, 40, 40)
    context = cairo.Context(surface)
    context.move_to(5, 30)
    context.show_text("Ab")
    return bytes(surface.get_data())
before, png = letter(), ratingsmith.rating(4.3, show_value=True).png()
assert any(before) and letter() == before and Image.open(io.BytesIO(png)).getbbox()
sys.stdout.buffer.write(png)
"""
    drawn = execute(python, source, PYTHONPATH="/usr/lib/python3/dist-packages")
    assert drawn == run("4.3 --show-value --format png").stdout
