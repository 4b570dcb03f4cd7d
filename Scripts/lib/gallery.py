"""Writes docs/gallery.md with its pictures, the README's picture and the playground's screenshot."""

import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

ICONS = "Fixtures/Icons"
TEMPLATES = "Examples/templates"
REVIEW = "--text 'Simply the best coffee I have made at home.' --author 'Tom O.' --subtitle 'Gooseneck kettle'"
GALLERY = {
    "Website badges": [
        "badge 4.8 --count 1234 --style pill --logo shop",
        "badge 9.2/10 --count 2418 --style score",
        "badge --from Examples/reviews.csv --total --style panel --logo shop",
        "badge 4.8 --count 1234 --style stack --logo cup-hot-fill --label 'Slow Pour'",
        "badge 4.8 --count 1234 --style seal",
        "badge 4.8 --count 1234 --style laurel",
        "badge 4.6 --count 870 --style seal --brand-color 0f766e --locale ar-EG",
    ],
    "Styles": [
        "4.3 --show-value --count 1234",
        "2.5 --style cutout",
        "4 --style simple --label Service",
        "3.7 --style tiles",
        "3 --style editable --show-score",
        "3 --style editable-disabled",
        "3.5 --style standard --count 120 --count-ceiling 100",
        "3.5 --style accented --large --show-value",
        "4.3 --count 1234 --style compact",
    ],
    "Shapes and fills": [
        "4.3 --shape soft-star",
        "3.5 --shape heart --on-color crimson --off outline",
        "2.5 --shape circle --item-size 14 --on-color 00aa6c",
        "2.6 --style cutout --cutout circle --item-size 32 --spacing 3",
        "3.5 --corner-radius 2",
        "3.5 --tint 1-2:tomato --tint 5:seagreen",
        "7.5 --max 10 --items-per-row 5",
        "none --show-value",
    ],
    "Languages": [
        "8.6/10 --show-score --locale de",
        "4.3 --show-value --count 1234 --locale ar",
        "4.3 --count 123456 --locale hi",
        "4.3 --count 12345 --count-style compact --locale ja",
    ],
    "Icons and themes": [f"3.5 --on-icon {ICONS}/flame.svg", "3.4 --theme Fixtures/Themes/diamonds.json"],
    "Badges": [
        "badge 4.7 --count 1234",
        "badge 3.8 --style flat-square --label 'App Store'",
        "badge 2.4 --style plastic --label '📦 delivery'",
        "badge 4.5 --style for-the-badge --color 0057b7",
        "badge 4.3 --style social --count 862",
        f"badge 4.9 --logo {ICONS}/flame.svg --label '' --color gold",
    ],
    "Canvas": [
        "4.3 --show-value --background 111827 --background-radius 10 --padding 8",
        "4.9 --item-size 16 --show-value --count 193 --count-format '(%d)'",
        "badge 4.7 --width 220 --height 26 --align end",
    ],
    "Summaries": [
        "summary --distribution 5:113,4:51,3:16,2:3,1:10",
        "summary --aspect Story:4 --aspect Acting:3.5 --aspect Music:5",
        "summary --distribution 5:1130,4:510,3:160,2:30,1:100 --style tiles --bar-labels count",
        "summary --max 10 --title 'Harbour View' --count 712 --aspect Location:9.6 --aspect Staff:8.8",
    ],
    "Comparisons": [
        "comparison --entry 'Phone store:4.7:12840' --entry Critics:90% --title 'Rated everywhere'",
        "comparison --entry 'Phone store:4.7' --entry Readers:8.8/10 --entry Critics:90% --style row",
        "card --style overlay --image Examples/kettle.svg --entry Readers:8.8/10 --entry Critics:90% --width 300",
    ],
    "Cards": [
        "card 4.6 --title 'Gooseneck kettle' --count 128 --image Examples/kettle.svg --width 400",
        "card 4.6 --style overlay --count 1234 --image Examples/kettle.svg --width 240",
    ],
    "Reviews": [
        "review 5 --text 'Simply the best coffee I have made at home.' --author 'Tom O.' --verified --width 300",
        "review 5 --text 'It pours exactly where I point it.' --image Examples/kettle.svg --frame link --width 400",
        "review 5 --text 'It pours exactly where I point it.' --image Examples/kettle.svg --style overlay --width 300",
    ],
    "Templates": [
        f"review 5 --template {TEMPLATES}/post.svg {REVIEW} --date 2026-01-23 --width 300",
        f"review 5 --template {TEMPLATES}/story.svg {REVIEW} --height 300",
        f"card 4.8 --count 1234 --template {TEMPLATES}/table-card.svg --qr https://shop.example/review --height 300",
        f"card 4.6 --count 128 --template {TEMPLATES}/banner.svg --title 'Gooseneck kettle' --slot price:€49",
    ],
    "Steppers": ["stepper 2 --title Quantity --hint 'Up to 10' --max 10", "stepper 0 --state highlighted"],
}
IMAGES = Path("docs/images")


def draw(binary: str, arguments: str, appearance: str) -> str:
    return subprocess.check_output([binary, *shlex.split(arguments), "--appearance", appearance], text=True)


def write_gallery(binary: str) -> None:
    lines = [
        "# Gallery",
        "",
        "<!-- Made by Scripts/pictures. -->",
        "",
        "The pictures here also have `--appearance auto`.",
    ]
    for heading, commands in GALLERY.items():
        lines += ["", f"## {heading}", "", "| Picture | Command |", "|---|---|"]
        for number, arguments in enumerate(commands, 1):
            name = f"{heading.split()[0].lower()}-{number}.svg"
            svg = draw(binary, arguments, "auto")
            (IMAGES / name).write_text(svg)
            alt = svg.split('aria-label="')[1].split('"')[0]
            lines.append(f"| ![{alt}](images/{name}) | `ratingsmith {arguments}` |")
    Path("docs/gallery.md").write_text("\n".join(lines) + "\n")


def write_shop(binary: str, browser: Browser) -> None:
    with tempfile.TemporaryDirectory() as folder:
        site = shutil.copytree("Examples/shop", f"{folder}/site")
        for command in ([str(Path(binary).resolve()), "build"], ["hugo", "--destination", folder]):
            subprocess.run(command, cwd=site, check=True, capture_output=True)
        page = browser.new_page(viewport={"width": 1120, "height": 600}, device_scale_factor=1.5)
        page.goto(f"file://{folder}/gooseneck-kettle.html")
        page.screenshot(path=IMAGES / "shop.png", full_page=True)


def write_playground(binary: str, browser: Browser) -> None:
    with subprocess.Popen([binary, "serve", "--port", "8080"], stderr=subprocess.PIPE, text=True) as server:
        assert server.stderr is not None
        page = browser.new_page(viewport={"width": 1180, "height": 740}, device_scale_factor=1.5)
        try:
            page.goto(server.stderr.readline().split()[-1], wait_until="networkidle")
            page.screenshot(path=IMAGES / "playground.png")
        finally:
            server.terminate()


def main(binary: str) -> None:
    shutil.rmtree(IMAGES, ignore_errors=True)
    IMAGES.mkdir(parents=True)
    write_gallery(binary)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-lcd-text"])
        write_shop(binary, browser)
        write_playground(binary, browser)


if __name__ == "__main__":
    main(sys.argv[1])
