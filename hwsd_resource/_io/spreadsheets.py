"""Read a table as people save it, from a text editor or a spreadsheet, keeping line numbers.

Every filled row is returned or named in an error, except titles and worksheets of notes.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import product, zip_longest
from pathlib import Path

from rapidfuzz.distance import OSA

from hwsd_resource._io.decoding import decode
from hwsd_resource._io.faults import check_size
from hwsd_resource._io.lines import NO_VALUE, Line, Worksheet
from hwsd_resource.enums import POS_NAMES
from hwsd_resource.errors import InputError

SUFFIXES = (".tsv", ".csv", ".txt", ".xlsx")
MAX_BYTES = 256 * 2**20  # unpacked; a sheet of all WordNet has 45 MB
SENSE_KEY = re.compile(r"%\d:|[^\W\d]%\d|\d:\d\d::")  # loose, so that a mistyped key is one too

_DELIMITERS = "\t,;|"
_NOTES_TITLES = ("note", "readme", "instruction", "guide", "legend", "about")
_POS_CELLS = {*POS_NAMES, *POS_NAMES.values(), "s", "adj", "adv"}
_CHOICE = re.compile(r"\d\d?|none", re.IGNORECASE)
_DOTTED_NAME = re.compile(r"\S+\.[nvasr]\.(h\.)?\d\d")  # of a synset or a homonym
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
    names_sense = any(SENSE_KEY.search(cell) or _DOTTED_NAME.fullmatch(cell) for cell in filled)
    return names_entry or is_full or names_sense


def _may_be_data(line: Line, required: Sequence[str]) -> bool:
    """As ``_is_data``, for a row whose formulas may never have been computed."""
    formulas = [*line.unreadable.values()].count(NO_VALUE)
    return _is_data(line.cells, required) or (formulas > 0 and formulas + _width(line) > 1)


def _width(line: Line) -> int:
    return sum(map(bool, line.cells))


def _first_line_of_a_table(sheet: Worksheet, required: Sequence[str]) -> Line | None:
    """Where a worksheet with no header shows that it is more than notes; None if it does not."""
    wide = [line for line in sheet.lines if _width(line) > 1]
    if len(wide) > 1 and not column_name(sheet.title).startswith(_NOTES_TITLES):
        return wide[0]
    return next((line for line in sheet.lines if _may_be_data(line, required)), None)


def _table(lines: list[Line], required: Sequence[str], optional: Sequence[str]) -> list[Row] | None:
    """The rows of the table whose header is among these lines; None if none is."""
    index = next((i for i, line in enumerate(lines) if is_header(line.cells, required)), None)
    if index is None:
        return None
    header = lines[index]
    names = [column_name(cell) for cell in header.cells]
    body = [
        line
        for line in (*_without_titles(lines[:index], required), *lines[index + 1 :])
        if (any(line.cells) or line.unreadable) and not _repeats_header(line, names)
    ]
    places = _places(header, [*required, *optional])
    _refuse_near_misses(header, body, places, optional)
    _refuse_unnamed_data(header, body, [places[name] for name in required])

    blank, width = dict.fromkeys((*required, *optional), ""), len(header.cells)
    rows = []
    for where, cells, unreadable in body:
        if any(cells[width:]):
            raise InputError(
                f"{where}: more cells than the header has columns; "
                "name that column, or put double quotes around text that holds the separator"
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


def _without_titles(above: list[Line], required: Sequence[str]) -> Iterator[Line]:
    """The rows above a header, less the titles, which a sort may have moved in among them."""
    after_data = False
    for line in above:
        is_data = _may_be_data(line, required)
        after_data = after_data or is_data
        if is_data or (after_data and _width(line) > 1):
            yield line


def _repeats_header(line: Line, names: list[str]) -> bool:
    """Files joined end to end repeat the header, perhaps with a byte-order mark before it."""
    pairs = zip_longest(line.cells, names, fillvalue="")
    return all(column_name(cell) == name for cell, name in pairs)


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


def _refuse_unnamed_data(header: Line, body: list[Line], required_places: list[int]) -> None:
    """A column with no heading may hold remarks, but no second table, nor a misplaced answer."""
    unnamed = [place for place, cell in enumerate(header.cells) if not cell]
    for place, (where, cells, _) in product(unnamed, body):
        if place >= len(cells) or not cells[place]:
            continue
        is_beside_blank = any(not cells[other] for other in required_places if other < place)
        is_answer = is_beside_blank and _CHOICE.fullmatch(cells[place])
        if is_answer or SENSE_KEY.search(cells[place].split()[0]):
            raise InputError(
                f"{where}: {cells[place]!r} would not be read, since its column has no heading; "
                "move it into the table, or give that column a name such as note"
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
