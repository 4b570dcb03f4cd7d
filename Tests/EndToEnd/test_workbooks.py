"""Workbooks as XlsxWriter, openpyxl and LibreOffice write them."""

import subprocess
from datetime import date
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter

from support import error, manifest, run


def entries(arguments, status=0):
    said = run(f"batch {arguments} -o out", status).stderr.decode()
    return [(image["name"], image["value"], image["count"]) for image in manifest()["images"]], said


def through_libreoffice(path):
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "saved", path]
    subprocess.run(command, check=True, capture_output=True)
    return f"saved/{path}"


def save(*sheets, change=lambda sheet: None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets:
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(sheet)
    book.save("t.xlsx")


@pytest.mark.parametrize("is_saved_again", [False, True])
def test_merges_hidden_cells_escapes_and_long_ids(is_saved_again):
    with xlsxwriter.Workbook("t.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.merge_range("A1:A2", "EAN")
        sheet.merge_range("B1:C1", "Rating")
        sheet.write_row("B2", ["Average", "Count"])
        sheet.write_column("D1", ["Rating", None, 1, 1, 1])
        sheet.set_column("D:D", None, None, {"hidden": True})
        sheet.write_column("A3", [98765432109, 5901234123457], book.add_format({"num_format": "0" * 13}))
        sheet.write_row("A5", ["x\ry_x0041_", "3.5\r", 7, 1, None, "a note"])
        sheet.merge_range("B3:B4", 4.5)
        sheet.write_column("C3", [12, 3])
        sheet.set_row(3, None, None, {"hidden": True})
    found, said = entries(through_libreoffice("t.xlsx") if is_saved_again else "t.xlsx")
    assert found == [("0098765432109", 4.5, 12), ("5901234123457", 4.5, 3), ("x-y_x0041_", 3.5, 7)]
    assert "1 hidden row" in said


def test_formulas_need_a_program_that_calculates():
    rows = [["sku", "rating"], ["a", "=9/2"], ["b", "=1+2"]]
    with xlsxwriter.Workbook("zeros.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    save(("A", rows))
    for name in ("zeros.xlsx", "t.xlsx"):
        assert 'column "rating": the formulas were never calculated' in error(f"batch {name} -o out")
    assert entries(through_libreoffice("t.xlsx"))[0] == [("a", 4.5, None), ("b", 3, None)]
    save(("A", [["sku", "rating"], ['=LOWER("A")', 4]]))
    assert 'column "sku": the formulas were never calculated' in error("batch t.xlsx -o out")
    save(("A", [["sku", "rating"], ["a", 4], ["=1/0", 3]]))
    assert '"#DIV/0!" is a formula\'s error' in entries(through_libreoffice("t.xlsx"), 1)[1]


def test_dates_are_never_numbers():
    with xlsxwriter.Workbook("t.xlsx", {"date_1904": True}) as book:
        sheet = book.add_worksheet()
        sheet.write_row("A1", ["name", "rating", "reviews"])
        sheet.write_row("B2", [4, 3])
        sheet.write_row("A3", ["b", 4])
        sheet.write_datetime("A2", date(2025, 7, 9), book.add_format({"num_format": 14}))
        sheet.write_datetime("C3", date(2025, 7, 9), book.add_format({"num_format": 55}))
    found, said = entries("t.xlsx --show-count", 1)
    assert found == [("2025-07-09", 4, 3)] and '"2025-07-09" is not a count' in said


def test_the_sheet_is_chosen_by_evidence():
    products = [["sku", "rating"], ["a", 4]]
    save(("Pivot", [["Row Labels", "Average of rating"], ["Mugs", 3]]), ("Notes", [["Hello"]]), ("Data", products))
    found, said = entries("t.xlsx")
    assert found == [("a", 4, None)] and "it is not a pivot table" in said
    save(("Old", products), ("New", products))
    assert 'the sheet "Old" or "New"' in error("batch t.xlsx -o out")
    assert entries("t.xlsx --sheet new")[0] == [("a", 4, None)]


def test_reviews_under_merged_products():
    rows = [["sku", "stars"], ["a", 5], [None, 2], ["b", 4]]
    save(("A", rows), change=lambda sheet: sheet.merge_cells("A2:A3"))
    assert entries("t.xlsx")[0] == [("a", 3.5, 2), ("b", 4, 1)]


def test_an_average_beside_the_table_is_not_the_value():
    save(("A", [["sku", "rating", None, "Average rating"], ["a", 5, None, 4], ["b", 3], ["c", 4]]))
    assert error("batch t.xlsx -o out").splitlines()[1].startswith("  --value '{rating}'")
    assert entries("t.xlsx --value {rating}")[0] == [("a", 5, None), ("b", 3, None), ("c", 4, None)]
