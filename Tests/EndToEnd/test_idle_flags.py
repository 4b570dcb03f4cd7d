import re
import shutil
from pathlib import Path

import pytest

from support import ICONS, run


@pytest.mark.parametrize(
    ("arguments", "idle"),
    [
        ("4 --scale 2 --scale 3", "scale"),
        ("4 --scale 2 --format png", ""),
        ("4 --large", "large"),
        ("4 --no-large", ""),
        ("4 --large --style Accented", ""),
        ("4 --shape heart --points 6 --innerRadius 0.5 --corner-radius 1", "points inner-radius corner-radius"),
        ("badge 4 --on-icon diamond.svg --points 6 --icon-colors auto", "points"),
        ("4 --points 6", ""),
        ("4 --outline-width 2", "outline-width"),
        ("4 --outline-width 2 --style editable", ""),
        ("badge 4 --outline-width 2 --off outline", ""),
        ("4 --plate-color red", "plate-color"),
        ("4 --plate-color red --style tiles", ""),
        ("4 --plate-color red --style cutout", ""),
        ("4 --plate-color red --cutout circle", ""),
        ("stepper --field-name n --live", "field-name live"),
        ("4 --field-name n --format html", ""),
        ("4 --count-style compact --count-ceiling 9", "count-style count-ceiling"),
        ("4 --count-style compact --count 9 --no-show-count", "count-style"),
        ("badge 4 --count-style exact --count 9", ""),
        ("4 --icon-colors auto", "icon-colors"),
        ("badge 4 --icon-colors auto --logo diamond.svg", ""),
        ("4 --link /a --base-url /b", "link base-url"),
        ("4 --theme t.json --large --outline-width 2", ""),
        ("4 --theme t.json --style simple --large", "large"),
        ("batch t.csv -o out --scale 2", ""),
        ("batch t.csv -o out --scale 2 --format svg --link /{id}", "scale link"),
        ("batch t.csv -o out --count-style compact", "count-style"),
        ("batch t.csv -o out --count-style compact --show-count", ""),
        ("batch t.csv -o out --style {look} --large --outline-width 2", ""),
        ("kit -o out --step 5 --large --field-name n", "field-name large"),
    ],
)
def test_a_flag_with_no_effect_gets_one_line(arguments, idle):
    shutil.copy(ICONS / "diamond.svg", ".")
    Path("t.json").write_text('{"style": "standard", "scale": 2, "field-name": "n"}')
    Path("t.csv").write_text("id,rating,votes,look\na,4,9,standard\n")
    assert re.findall(r"^ratingsmith: --(\S+) has no effect", run(arguments).stderr.decode(), re.M) == idle.split()
