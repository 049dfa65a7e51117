"""Read a table as people save it, from a text editor or a spreadsheet, keeping line numbers.

Every filled row is returned or named in an error, except titles and worksheets of notes.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rapidfuzz.distance import OSA

from hwsd_resource._io.decoding import decode
from hwsd_resource._io.faults import check_size
from hwsd_resource._io.lines import Line, Worksheet
from hwsd_resource.enums import POS_NAMES
from hwsd_resource.errors import InputError

SUFFIXES = (".tsv", ".csv", ".txt", ".xlsx")
MAX_BYTES = 256 * 2**20  # unpacked; a sheet of all WordNet has 45 MB
SENSE_KEY = re.compile(r"%\d:|[^\W\d]%\d|\d:\d\d::")  # loose, so that a mistyped key is one too

_DELIMITERS = "\t,;|"
_NOTES_TITLES = ("note", "readme", "instruction", "guide", "legend", "about")
_POS_CELLS = {*POS_NAMES, *POS_NAMES.values(), "s", "adj", "adv"}
_CHOICE = re.compile(r"\d\d?|none", re.IGNORECASE)
_QUOTES = "a cell that starts with a double quote must end with one, and double those inside it"

Row = dict[str, str]


def read_rows(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
    """The named columns of each non-empty row, and under ``where`` its file and line.

    The header may be anywhere, as it is after sorting a sheet with it.
    """
    if path.suffix.lower() == ".xlsx":
        from hwsd_resource._io.workbooks import read_worksheets

        sheets = read_worksheets(path, MAX_BYTES)
    else:
        sheets = [Worksheet("", _text_lines(path, required))]
    tables = [_table(sheet.lines, required, optional) for sheet in sheets]
    no_header = f"found no header row with the columns {', '.join(required)}"
    if all(rows is None for rows in tables):
        raise InputError(f"{path}: {no_header}, separated by tabs, commas or semicolons")
    for sheet, rows in zip(sheets, tables, strict=True):
        if rows is None and (line := _first_line_of_a_table(sheet, required)):
            raise InputError(
                f"{line.where}: this worksheet would not be read: {no_header}; "
                "mend its header, or move it out of the workbook"
            )
    return [row for rows in tables for row in rows or ()]


def read_text(path: Path, limit: int = MAX_BYTES, kind: str = "a table") -> str:
    """The text of a user's file, which may have ``limit`` bytes for its ``kind``."""
    check_size(path.stat().st_size, limit, path, kind)
    return decode(path.read_bytes(), path)


def format_rows(rows: Iterable[Sequence[object]], delimiter: str = "\t") -> bytes:
    """Rows as a UTF-8 table, with quotes only where a cell needs them."""
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return buffer.getvalue().encode()


def column_name(cell: str) -> str:
    """A header's cell without its case, spaces and punctuation, for comparing with another."""
    return re.sub("[^a-z0-9]+", "", cell.lower())


def is_header(cells: list[str], required: Sequence[str]) -> bool:
    """Whether these cells name all the required columns."""
    return set(map(column_name, required)) <= set(map(column_name, cells))


def _is_data(cells: list[str], required: Sequence[str]) -> bool:
    """Whether a row is about a sense or an entry, which a title or a note is not."""
    filled = [text for cell in cells if (text := cell.replace('"', "").strip())]
    if len(filled) == 1:  # a title may mention a key, but does not start with one
        return bool(SENSE_KEY.search(filled[0].split()[0]))
    names_entry = "pos" in required and not _POS_CELLS.isdisjoint(map(str.lower, filled))
    # A row whose key or part of speech is wrong must be named too. Titles are seldom this wide.
    is_full = len(filled) >= len(required) > 2 and any(map(_CHOICE.fullmatch, filled))
    return names_entry or is_full or any(map(SENSE_KEY.search, filled))


def _first_line_of_a_table(sheet: Worksheet, required: Sequence[str]) -> Line | None:
    """Where a worksheet with no header shows that it is more than notes; None if it does not."""
    wide = [line for line in sheet.lines if sum(map(bool, line.cells)) > 1]
    if len(wide) > 1 and not column_name(sheet.title).startswith(_NOTES_TITLES):
        return wide[0]
    return next((line for line in sheet.lines if _is_data(line.cells, required)), None)


def _table(lines: list[Line], required: Sequence[str], optional: Sequence[str]) -> list[Row] | None:
    """The rows of the table whose header is among these lines; None if none is."""
    header = next((line for line in lines if is_header(line.cells, required)), None)
    if header is None:
        return None
    start = next(
        index
        for index, line in enumerate(lines)
        if line is header or _is_data(line.cells, required)
    )
    body = [
        line
        for line in lines[start:]  # files joined end to end repeat the header
        if (any(line.cells) or line.unreadable) and line.cells != header.cells
    ]
    places = _places(header, [*required, *optional])
    _refuse_near_misses(header, body, places, optional)

    blank, width = dict.fromkeys((*required, *optional), ""), len(header.cells)
    rows = []
    for where, cells, unreadable in body:
        if any(cells[width:]):
            raise InputError(
                f"{where}: more cells than the header has columns; "
                "put double quotes around text that holds the separator"
            )
        row = {**blank, "where": where}
        for name, place in places.items():
            if place in unreadable:
                raise InputError(f"{where}: the {name} {unreadable[place]}")
            if place < len(cells):
                row[name] = cells[place]
        if any(cells):
            rows.append(row)
    return rows


def _places(header: Line, wanted: Sequence[str]) -> dict[str, int]:
    """Where each wanted column is, if the header has it."""
    names = [column_name(cell) for cell in header.cells]
    for name in wanted:
        if names.count(column_name(name)) > 1:
            raise InputError(f"{header.where}: two columns are called {name}; remove or rename one")
    return {name: names.index(column_name(name)) for name in wanted if column_name(name) in names}


def _refuse_near_misses(
    header: Line, body: list[Line], places: dict[str, int], optional: Sequence[str]
) -> None:
    """Other columns are ignored, but not a filled one that seems meant as an optional one."""
    for place, cell in enumerate(header.cells):
        if place in places.values():
            continue
        for name in optional:
            written, meant = column_name(cell), column_name(name)
            is_mistyped = OSA.distance(written, meant) <= 1
            stands_in = name not in places and (
                written.startswith(meant) or written.endswith(meant)
            )
            if (is_mistyped or stands_in) and any(
                any(row.cells[place : place + 1]) for row in body
            ):
                raise InputError(
                    f"{header.where}: the column {cell!r} would not be read; "
                    f"call it {name}, or something unlike that"
                )


def _text_lines(path: Path, required: Sequence[str]) -> list[Line]:
    """A text file's rows, split as its header is; none if it has no header."""
    texts = io.StringIO(read_text(path), newline=None).readlines()
    headers = (
        (index, delimiter)
        for index, text in enumerate(texts)
        for delimiter in _DELIMITERS
        if (delimiter in text or len(required) == 1) and is_header(text.split(delimiter), required)
    )
    for end, delimiter in headers:
        # Titles are left out here, since their quotes need not pair up.
        data = (index for index in range(end) if _is_data(texts[index].split(delimiter), required))
        return list(_records(path, texts, next(data, end), delimiter, required))
    return []


def _records(
    path: Path, texts: list[str], start: int, delimiter: str, required: Sequence[str]
) -> Iterator[Line]:
    reader = csv.reader(texts[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    name, number = str(path), start + 1
    try:
        for cells in reader:
            following = start + reader.line_num + 1
            if following > number + 1 and _swallows_a_row(cells, delimiter, required):
                raise csv.Error("a quoted cell swallows the next row")
            yield Line(f"{name}:{number}", [cell.strip() for cell in cells])
            number = following
    except csv.Error as error:
        reason = str(error).expandtabs(1)
        raise InputError(f"{path}:{number}: cannot read this row ({reason}); {_QUOTES}") from None


def _swallows_a_row(cells: list[str], delimiter: str, required: Sequence[str]) -> bool:
    """Whether a cell of several lines is really the rows between two stray quotes."""
    for cell in cells:
        first, *later = (text.split(delimiter) for text in cell.split("\n"))
        if later and delimiter == "\t" and any(len(parts) > 1 for parts in (first, *later)):
            return True
        if any(len(parts) > 1 and _is_data(parts, required) for parts in later):
            return True
    return False
