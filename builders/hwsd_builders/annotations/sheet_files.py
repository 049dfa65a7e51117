"""A sheet's rows as the bytes of a file that opens well in a spreadsheet."""

import codecs
import io
from datetime import datetime

import xlsxwriter

from hwsd_resource._io.spreadsheets import Row, format_rows

_WIDTHS = {
    "sense_key": 28,
    "definition": 60,
    "examples": 44,
    "headwords": 40,
    "other_senses": 80,
    "same_word_as": 28,
    "reason": 40,
}
_DEFAULT_WIDTH = 14


def format_sheet(columns: list[str], rows: list[Row], suffix: str) -> bytes:
    """A workbook for .xlsx, commas for .csv, and otherwise tabs. Cells that rows lack are blank."""
    if suffix == ".xlsx":
        return _workbook(columns, rows)
    lines = [columns, *([row.get(name, "") for name in columns] for row in rows)]
    data = format_rows(lines, "," if suffix == ".csv" else "\t")
    return data if data.isascii() else codecs.BOM_UTF8 + data  # for Excel


def _workbook(columns: list[str], rows: list[Row]) -> bytes:
    """Every cell is text, and every other entry is shaded."""
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(2000, 1, 1)})  # the same rows give the same bytes
        page = book.add_worksheet("senses")
        text = {"num_format": "@", "text_wrap": True, "valign": "top"}
        plain, shaded = book.add_format(text), book.add_format({**text, "bg_color": "#EEF2F6"})
        heading = book.add_format({**text, "bold": True, "bottom": 1})
        for place, name in enumerate(columns):
            page.set_column(place, place, _WIDTHS.get(name, _DEFAULT_WIDTH), plain)
            page.write_string(0, place, name, heading)
        page.freeze_panes(1, 0)
        entry, style = None, shaded
        for line, row in enumerate(rows, 1):
            if row["entry"] != entry:
                entry, style = row["entry"], shaded if style is plain else plain
            for place, name in enumerate(columns):
                if row.get(name):
                    page.write_string(line, place, row[name], style)
                else:
                    page.write_blank(line, place, None, style)
    return buffer.getvalue()
