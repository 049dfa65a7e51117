"""Open the database of the ``wn`` library without importing it, and without changing it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from hwsd_resource.errors import InputError

_WAIT = 30  # seconds, for wn to finish adding a lexicon


@contextmanager
def reading_wn(database: str) -> Iterator[sqlite3.Connection]:
    """A connection that sees all tables as they were at one moment."""
    address = f"{Path(database).as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(address, uri=True, timeout=_WAIT)) as connection:
            connection.execute("BEGIN")
            yield connection
    except sqlite3.Error as error:
        raise InputError(
            f"cannot read wn's database {database} ({error}); wait if wn is adding a "
            "lexicon, and otherwise run wn.reset_database(rebuild=True)"
        ) from error
