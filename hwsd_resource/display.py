"""Tables for a terminal, Markdown or HTML, in which users' text stays text."""

from collections.abc import Iterable, Sequence

# A spreadsheet would run a cell that starts so; an apostrophe before it keeps it text.
_FORMULA_SIGNS = "=+@\t\r-"
FORMULA_START = f"^[{_FORMULA_SIGNS}]"


def sheet_text(text: str) -> str:
    return f"'{text}" if text.startswith(tuple(_FORMULA_SIGNS)) else text


def format_cell(value: object) -> str:
    if value is None:
        return "-"
    if isinstance(value, float):
        return f"{value:.2f}"
    if isinstance(value, int):
        return f"{value:,}"
    return " ".join(str(value).split()).replace("|", "\\|")


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [list(header), *([format_cell(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    return "\n".join("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines)


def markdown_text(text: str) -> str:
    """A user's text, with nothing in it that Markdown or HTML would act on."""
    escaped = (f"\\{c}" if c in "\\`*_[]<>&#~" else c for c in " ".join(text.split()))
    return "".join(escaped)


def html_table(header: tuple[str, ...], rows: list[tuple[object, ...]]) -> str:
    from html import escape

    def line(tag: str, cells: tuple[object, ...]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>"

    return f"<table>{line('th', header)}{''.join(line('td', row) for row in rows)}</table>"
