"""Writing a table in each format that the product reads."""

import csv
import json
import zipfile
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

Row = Sequence[str | float]


def write_table(path: Path, header: Sequence[str], rows: Iterable[Row]) -> Path:
    """In the format of the path's extension."""
    if path.suffix == ".xlsx":
        write_workbook(path, chain([header], rows))
        return path
    objects = (json.dumps(dict(zip(header, row, strict=True))) for row in rows)
    with path.open("w") as file:
        if path.suffix == ".csv":
            csv.writer(file, lineterminator="\n").writerows(chain([header], rows))
        elif path.suffix == ".jsonl":
            file.writelines(text + "\n" for text in objects)
        else:
            file.writelines((",\n" if number else "[") + text for number, text in enumerate(objects))
            file.write("]")
    return path


def cell_markup(place: str, cell: str | float) -> str:
    if isinstance(cell, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{cell}</t></is></c>'
    return f'<c r="{place}"><v>{cell}</v></c>'


def write_workbook(path: Path, rows: Iterable[Row]) -> None:
    body = "".join(
        "<row>"
        + "".join(cell_markup(f"{chr(65 + column)}{number}", cell) for column, cell in enumerate(row))
        + "</row>"
        for number, row in enumerate(rows, 1)
    )
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as workbook:
        workbook.writestr("xl/workbook.xml", '<workbook><sheets><sheet name="A" id="a"/></sheets></workbook>')
        workbook.writestr(
            "xl/_rels/workbook.xml.rels", '<Relationships><Relationship Id="a" Target="a.xml"/></Relationships>'
        )
        workbook.writestr("xl/a.xml", f"<worksheet><sheetData>{body}</sheetData></worksheet>")
