"""Files that make the bundled libraries reach for whatever they load while running."""

import base64
import io
import shutil

import openpyxl
from PIL import Image

from support import ICONS

ROWS = [("name", "rating", "reviews"), ("Café", 4.3, 12), ("Größe €", 2.5, 1234)]


def icon(body, encoding="utf-8"):
    return (
        f'<?xml version="1.0" encoding="{encoding}"?><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40" '
        f'xmlns:xlink="http://www.w3.org/1999/xlink"><circle cx="4" cy="4" r="4" fill="red"/>{body}</svg>'
    ).encode(encoding)


def embedding(picture):
    url = f"data:image/png;base64,{base64.b64encode(picture).decode()}"
    return icon(f'<image x="8" y="8" width="32" height="32" xlink:href="{url}"/>')


def write_samples(folder):
    photograph = Image.merge(
        "RGB", [Image.radial_gradient("L"), Image.linear_gradient("L"), Image.new("L", (256, 256), 90)]
    )
    photograph.save(folder / "photograph.jpg")
    photograph.save(folder / "photograph.webp")
    for kind in ("png", "jpeg", "gif", "bmp"):
        picture = io.BytesIO()
        photograph.save(picture, kind)
        (folder / f"holds-{kind}.svg").write_bytes(embedding(picture.getvalue()))
    (folder / "holds-svg.svg").write_bytes(embedding((ICONS / "flame.svg").read_bytes()))
    lettering = '<text y="30" font-size="20" font-family="Inter">Aé€</text>'
    (folder / "text.svg").write_bytes(icon(lettering))
    (folder / "text-1252.svg").write_bytes(icon(lettering, "windows-1252"))
    shutil.copy(ICONS / "flame.svg", folder)
    shutil.copy("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf", folder / "font.ttf")

    for encoding in ("utf-16", "windows-1252"):
        (folder / f"{encoding}.csv").write_text("".join("{},{},{}\n".format(*row) for row in ROWS), encoding)
    workbook = openpyxl.Workbook()
    for row in ROWS:
        workbook.active.append(row)
    workbook.save(folder / "table.xlsx")
