"""The cells of an Excel workbook, as the person who saved it sees them."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import openpyxl
from defusedxml import ElementTree
from openpyxl.utils.cell import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

from hwsd_resource._io.archives import zip_members
from hwsd_resource._io.lines import MERGED, NO_VALUE, Line, Worksheet
from hwsd_resource.errors import InputError

MAX_COLUMNS = 200
MAX_SHEET_ROWS = 2**20  # as in Excel

_MERGE_OR_FORMULA = re.compile(rb"[<:](mergeCell|f)[\s/>]")


def read_worksheets(path: Path, limit: int) -> list[Worksheet]:
    """Every worksheet of a workbook that unpacks to at most ``limit`` bytes."""
    try:
        # Each member is then as small as it says, so openpyxl may trust that.
        members = dict(zip_members(path, bool, limit, "a workbook"))
        book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
        sheets: list[Any] = book.worksheets
        return [
            _read_worksheet(sheet, f"{path}[{sheet.title}]" if sheets[1:] else str(path), members)
            for sheet in sheets
        ]
    except InputError:
        raise
    except (OSError, LookupError, TypeError, ValueError, SyntaxError) as error:
        raise InputError(f"{path}: not a readable .xlsx workbook ({error})") from error


def _read_worksheet(sheet: Any, name: str, members: dict[str, bytes]) -> Worksheet:
    sheet.reset_dimensions()  # some programs write wrong ones
    rows = sheet.iter_rows(values_only=True)
    cells = {
        number: _texts(row, f"{name}:{number}")
        for number, row in enumerate(islice(rows, MAX_SHEET_ROWS), 1)
        if row
    }
    if next(rows, None) is not None:
        raise InputError(f"{name} is over the limit of {MAX_SHEET_ROWS:,} rows")

    # openpyxl's streaming reader reports neither merges nor formulas, so they come from the XML.
    unreadable: dict[int, dict[int, str]] = {}
    merged_rows = 0
    for tag, reference in _merges_and_empty_formulas(members[sheet._worksheet_path]):
        if tag == "c":
            number, column = coordinate_to_tuple(reference)
            unreadable.setdefault(number, {})[column - 1] = NO_VALUE
            continue
        merged = CellRange(reference)
        merged_rows += merged.max_row - merged.min_row + 1
        if merged_rows > MAX_SHEET_ROWS:
            raise InputError(f"{name} is over the limit of {MAX_SHEET_ROWS:,} merged rows")
        _spread(merged, cells, unreadable)
    lines = [Line(f"{name}:{n}", row, unreadable.get(n, {})) for n, row in cells.items()]
    return Worksheet(sheet.title, lines)


def _texts(row: tuple[object, ...], where: str) -> list[str]:
    if (beyond := row[MAX_COLUMNS:]).count(None) < len(beyond):
        raise InputError(f"{where} is over the limit of {MAX_COLUMNS} columns")
    return ["" if cell is None else str(cell).strip() for cell in row[:MAX_COLUMNS]]


def _merges_and_empty_formulas(xml: bytes) -> Iterator[tuple[str, str]]:
    """The tag and the reference of each merged range, and of each formula never computed."""
    if not _MERGE_OR_FORMULA.search(xml):
        return
    for _, element in ElementTree.iterparse(io.BytesIO(xml)):
        tag = element.tag.rpartition("}")[2]
        if tag == "mergeCell":
            yield tag, element.attrib["ref"]
        elif tag == "c" and element.find("{*}f") is not None:
            value = element.findtext("{*}v")
            if not value and (value is None or element.get("t") != "str"):  # text may be empty
                yield tag, element.attrib["r"]
        elif tag == "row":
            element.clear()


def _spread(
    merged: CellRange, cells: dict[int, list[str]], unreadable: dict[int, dict[int, str]]
) -> None:
    """A merged cell's value holds for each of its rows, but belongs to only one column."""
    column = merged.min_col - 1
    top = cells.get(merged.min_row, [])
    if column >= len(top) or not top[column]:
        return
    covered = dict.fromkeys(range(column + 1, min(merged.max_col, MAX_COLUMNS)), MERGED)
    for number in range(merged.min_row, merged.max_row + 1):
        row = cells.get(number, [])
        if any(row):
            row += [""] * (column + 1 - len(row))
            row[column] = top[column]
            unreadable.setdefault(number, {}).update(covered)
