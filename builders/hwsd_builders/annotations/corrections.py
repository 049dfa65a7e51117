"""``corrections.tsv``: one line that overrides any other table."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from hwsd_builders.annotations import cells
from hwsd_builders.annotations.cells import NONE, normal_id
from hwsd_builders.annotations.choices import with_headword
from hwsd_builders.annotations.dictionary import Headwords
from hwsd_builders.annotations.reader import TableReader, as_frame
from hwsd_builders.annotations.words import DESCRIPTIONS, filled_cells
from hwsd_resource._io.spreadsheets import Row
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.entries import Entry

SAME_WORD_AS = "same_word_as"
WORD_COLUMNS = (SAME_WORD_AS, *DESCRIPTIONS, "percent")


class Corrections(NamedTuple):
    """Author and reason are required, but not kept."""

    of_senses: pd.DataFrame  # sense_key, entry, headword
    of_words: pd.DataFrame  # sense_key, column, value


def read_corrections(reader: TableReader, paths: list[Path], headwords: Headwords) -> Corrections:
    """The corrections that move a sense, and those about its homonym or family."""

    def parse(row: Row) -> Row | None:
        sense = reader.sense(row)
        if not any(row[name] for name in ("headword", *WORD_COLUMNS)):
            if row["reason"]:
                raise InputError("this correction has a reason but no headword, nor other change")
            return None
        if normal_id(row["headword"]) in ("", NONE):  # none is allowed outside the dictionary too
            correction = {**sense, "headword": normal_id(row["headword"])}
        else:
            correction = with_headword(sense, row["headword"], headwords)
        if not (row["author"] and row["reason"]):
            raise InputError("a correction needs its author and its reason")
        return correction | {
            SAME_WORD_AS: _relative(reader, sense["sense_key"], row[SAME_WORD_AS]),
            "percent": cells.percent(row["percent"]),
            **{name: read(row[name]) for name, read in DESCRIPTIONS.items()},
        }

    rows = reader.read(paths, parse, ["sense_key", "headword", "author", "reason"], WORD_COLUMNS)
    moves = reader.unique([row for row in rows if row["headword"]], ["sense_key"], ["headword"])
    return Corrections(
        as_frame(moves, ["sense_key", "entry", "headword"]),
        filled_cells(reader, [{**row, "headword": ""} for row in rows]),
    )


def _relative(reader: TableReader, key: str, written: str) -> str:
    """The key of a sense of the same lemma, or none."""
    if written.lower() in ("", NONE):
        return written.lower()
    own, other = Entry.of_key(key), reader.lexicon.find_key(written)
    if other is None or Entry.of_key(other).lemma != own.lemma:
        raise InputError(f"{SAME_WORD_AS} takes a sense key of {own.lemma} or {NONE}: {written!r}")
    if Entry.of_key(other) == own:
        raise InputError(f"to join two senses of {own}, give them one headword")
    return other
