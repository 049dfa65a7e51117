"""Input beyond a stated limit gets one message. The limits are lowered to meet small files."""

import zipfile
from functools import partial
from pathlib import Path

import openpyxl
import pytest

from hwsd_resource import InputError
from hwsd_resource._io import spreadsheets, workbooks
from limits import EXPANDING, LIMIT, bomb, little_memory, text

SHEET = (
    '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">{}</worksheet>'
)


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def workbook(sheet):
    openpyxl.Workbook().save("empty.xlsx")
    with zipfile.ZipFile("empty.xlsx") as empty, zipfile.ZipFile("a.xlsx", "w") as archive:
        for name in empty.namelist():
            archive.writestr(name, sheet if name.endswith("sheet1.xml") else empty.read(name))
    return "a.xlsx"


def test_a_table(monkeypatch):
    monkeypatch.setattr(spreadsheets, "read_text", partial(spreadsheets.read_text, limit=100))
    with pytest.raises(InputError, match=LIMIT):
        spreadsheets.read_rows(Path(text("a.tsv", "key\n" * 26)), ["key"])


def test_a_zip_that_lies_about_its_size():
    path = Path(bomb("a.xlsx", "a.xml", 100))
    with little_memory(), pytest.raises(InputError, match="not a whole zip"):
        spreadsheets.read_rows(path, ["key"])


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (EXPANDING + SHEET.format("&e10;"), "not a readable .xlsx"),
        (SHEET.format(f'<sheetData><row r="{10**12}"/></sheetData>'), LIMIT),
    ],
    ids=["entities", "rows"],
)
def test_a_workbook(monkeypatch, sheet, message):
    monkeypatch.setattr(workbooks, "MAX_SHEET_ROWS", 100)
    with pytest.raises(InputError, match=message):
        spreadsheets.read_rows(Path(workbook(sheet)), ["key"])
