"""The rows of a file as they are written, before any is known to be a header."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

MERGED = "is merged with the cell to its left; unmerge them"
NO_VALUE = "is a formula with no stored value; save the workbook in a spreadsheet, or type it in"


class Line(NamedTuple):
    """One row of a file, with its file and line number in ``where``."""

    where: str
    cells: list[str]
    unreadable: Mapping[int, str] = MappingProxyType({})  # why, by the cell's place


class Worksheet(NamedTuple):
    """One tab of a workbook, or a whole text file."""

    title: str
    lines: list[Line]
