"""``releases.tsv``: the versions released from a folder, so that none gets second contents."""

from pathlib import Path
from typing import NamedTuple

from hwsd_resource._io.spreadsheets import format_rows, read_rows

HISTORY = "releases.tsv"


class Released(NamedTuple):
    """One release, with the hashes of what its annotations said and of its ledger."""

    name: str
    version: str
    contents: str
    ledger: str


def read_history(path: Path) -> list[Released]:
    """The releases that a file records, the oldest first; none if there is no file."""
    rows = read_rows(path, Released._fields) if path.exists() else []
    return [Released(**{name: row[name] for name in Released._fields}) for row in rows]


def format_history(history: list[Released]) -> bytes:
    """The content of the file that records these releases."""
    return format_rows([Released._fields, *history])
