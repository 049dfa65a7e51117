"""Tables for a terminal, Markdown or HTML, in which users' text stays text."""

from collections.abc import Iterable, Sequence

from tabulate import tabulate

# A spreadsheet would run a cell that starts so; an apostrophe before it keeps it text.
_FORMULA_SIGNS = "=+@\t\r-"
FORMULA_START = f"^[{_FORMULA_SIGNS}]"


def sheet_text(text: str) -> str:
    """A cell's text, which no spreadsheet takes for a formula."""
    return f"'{text}" if text.startswith(tuple(_FORMULA_SIGNS)) else text


def format_cell(value: object) -> str:
    """One line of text for a table's cell: two decimals, thousands apart, and a dash for None."""
    if value is None:
        return "-"
    if isinstance(value, float):
        return f"{value:.2f}"
    if isinstance(value, int):
        return f"{value:,}"
    return " ".join(str(value).split()).replace("|", "\\|")


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """An aligned Markdown table, which reads well in a terminal too."""
    cells = [[format_cell(cell) for cell in row] for row in rows]
    return tabulate(cells, header, "github", disable_numparse=True)


def markdown_text(text: str) -> str:
    """A user's text, with nothing in it that Markdown or HTML would act on."""
    escaped = (f"\\{c}" if c in "\\`*_[]<>&#~" else c for c in " ".join(text.split()))
    return "".join(escaped)


def html_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """An HTML table, with every cell escaped."""
    return str(tabulate(rows, header, "html", disable_numparse=True, stralign=None))
