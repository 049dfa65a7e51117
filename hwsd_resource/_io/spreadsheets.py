"""Read a table as people save it, from a text editor or a spreadsheet, keeping line numbers."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from hwsd_resource._io.archives import zip_members
from hwsd_resource._io.decoding import decode
from hwsd_resource._io.faults import check_size
from hwsd_resource.errors import InputError

SUFFIXES = (".tsv", ".csv", ".txt", ".xlsx")
MAX_BYTES = 256 * 2**20  # unpacked; a sheet of all WordNet has 45 MB
MAX_COLUMNS = 200
MAX_SHEET_ROWS = 2**20  # as in Excel
MAX_TITLE_ROWS = 50

Line = tuple[str, list[str]]
Row = dict[str, str]


def read_rows(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> list[Row]:
    """The named columns of each non-empty row, and under ``where`` its file and line."""
    if path.suffix.lower() == ".xlsx":
        tables = [_body(lines, required, optional) for lines in _worksheets(path)]
    else:
        tables = [_text_table(path, required, optional)]
    if all(rows is None for rows in tables):
        raise InputError(
            f"{path}: found no header row with the columns {', '.join(required)}, "
            "separated by tabs, commas or semicolons"
        )
    return [row for rows in tables for row in rows or ()]


def read_text(path: Path, limit: int = MAX_BYTES, kind: str = "a table") -> str:
    check_size(path.stat().st_size, limit, path, kind)
    return decode(path.read_bytes(), path)


def format_rows(rows: Iterable[Sequence[object]], delimiter: str = "\t") -> bytes:
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter, lineterminator="\n").writerows(rows)
    return buffer.getvalue().encode()


def column_name(cell: str) -> str:
    return re.sub("[^a-z0-9]+", "", cell.lower())


def is_header(cells: list[str], required: Sequence[str]) -> bool:
    return set(map(column_name, required)) <= set(map(column_name, cells))


def _body(
    lines: Iterator[Line], required: Sequence[str], optional: Sequence[str]
) -> list[Row] | None:
    """The rows under the first line that names the required columns; None if no line does."""
    filled = ((where, cells) for where, cells in lines if any(cells))
    for where, header in islice(filled, MAX_TITLE_ROWS):  # noqa: B007
        if is_header(header, required):
            break
    else:
        return None

    names = [column_name(cell) for cell in header]
    positions = {}
    for name in (*required, *optional):
        if names.count(column_name(name)) > 1:
            raise InputError(f"{where}: two columns are called {name}; remove or rename one")
        if column_name(name) in names:
            positions[name] = names.index(column_name(name))

    rows = []
    for where, cells in filled:
        if any(cells[len(header) :]):
            raise InputError(
                f"{where}: more cells than the header has columns; "
                "put double quotes around text that holds the separator"
            )
        if cells != header:  # files joined end to end repeat it
            row = dict.fromkeys((*required, *optional), "")
            row.update((name, cells[i]) for name, i in positions.items() if i < len(cells))
            rows.append({**row, "where": where})
    return rows


def _text_table(path: Path, required: Sequence[str], optional: Sequence[str]) -> list[Row] | None:
    """Find the header line and its separator, and read from there."""
    lines = io.StringIO(read_text(path), newline=None).readlines()
    filled = (index for index, line in enumerate(lines) if line.strip("\t,;| \n"))
    for index in islice(filled, MAX_TITLE_ROWS):
        for delimiter in "\t,;|":
            if is_header(lines[index].split(delimiter), required):
                return _body(_records(path, lines, index, delimiter), required, optional)
    return None


def _records(path: Path, lines: list[str], start: int, delimiter: str) -> Iterator[Line]:
    reader = csv.reader(lines[start:], delimiter=delimiter, skipinitialspace=True, strict=True)
    line = start + 1
    try:
        for cells in reader:
            if delimiter == "\t" and any("\n" in cell and "\t" in cell for cell in cells):
                raise csv.Error("a quoted cell swallows the next row")
            yield f"{path}:{line}", [cell.strip() for cell in cells]
            line = start + reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f"{path}:{line}: cannot read this row ({str(error).expandtabs(1)}); a cell that starts "
            "with a double quote must end with one, and double those inside it"
        ) from None


def _worksheets(path: Path) -> list[Iterator[Line]]:
    import openpyxl

    try:
        for _ in zip_members(path, bool, MAX_BYTES, "a workbook"):
            pass  # each is as small as it says, so openpyxl may trust that
        book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True, data_only=True)
        sheets = []
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs write wrong ones
            name = f"{path}[{sheet.title}]" if len(book.worksheets) > 1 else path
            rows = sheet.iter_rows(values_only=True)
            lines = [
                (f"{name}:{line}", ["" if cell is None else str(cell).strip() for cell in cells])
                for line, row in enumerate(islice(rows, MAX_SHEET_ROWS), 1)
                if (cells := row[:MAX_COLUMNS])
            ]
            if next(rows, None) is not None:
                raise InputError(f"{name} is over the limit of {MAX_SHEET_ROWS:,} rows")
            sheets.append(iter(lines))
    except InputError:
        raise
    except (OSError, LookupError, TypeError, ValueError, SyntaxError) as error:
        raise InputError(f"{path}: not a readable .xlsx workbook ({error})") from error
    return sheets
