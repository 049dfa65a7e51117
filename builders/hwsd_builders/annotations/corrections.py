"""``corrections.tsv``: one line that overrides any other table."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from hwsd_builders.annotations import cells
from hwsd_builders.annotations.cells import NONE, normal_id
from hwsd_builders.annotations.choices import with_headword
from hwsd_builders.annotations.dictionary import Headwords
from hwsd_builders.annotations.editions import SAME_WORD_AS, relative
from hwsd_builders.annotations.reader import TableReader, as_frame
from hwsd_builders.annotations.words import DESCRIPTIONS, filled_cells
from hwsd_resource._io.spreadsheets import Row
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.identifiers.sense_keys import normal_key

WORD_COLUMNS = (SAME_WORD_AS, *DESCRIPTIONS, "percent")


class Corrections(NamedTuple):
    """Author and reason are required, but not kept."""

    of_senses: pd.DataFrame  # sense_key, entry, headword
    of_words: pd.DataFrame  # sense_key, column, value
    of_new_senses: pd.DataFrame  # the same, for the senses that only later editions have


def read_corrections(
    reader: TableReader, paths: list[Path], headwords: Headwords, new_keys: Collection[str]
) -> Corrections:
    """The corrections that move a sense, and those about its homonym or family."""

    def parse(row: Row) -> Row | None:
        key = normal_key(row["sense_key"])
        is_new = key in new_keys
        sense = {"sense_key": key, "entry": Entry.of_key(key)} if is_new else reader.sense(row)
        if is_new and row["headword"]:
            raise InputError(f"WordNet 3.0 lacks {key}, so move it with {SAME_WORD_AS}")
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
        other = relative(reader, new_keys if is_new else (), key, row[SAME_WORD_AS])
        if not is_new and Entry.of_key(other) == sense["entry"]:
            raise InputError(f"to join two senses of {sense['entry']}, give them one headword")
        return correction | {
            SAME_WORD_AS: other,
            "percent": cells.percent(row["percent"]),
            **{name: read(row[name]) for name, read in DESCRIPTIONS.items()},
        }

    rows = reader.read(paths, parse, ["sense_key", "headword", "author", "reason"], WORD_COLUMNS)
    moves = reader.unique([row for row in rows if row["headword"]], ["sense_key"], ["headword"])
    return Corrections(
        as_frame(moves, ["sense_key", "entry", "headword"]),
        filled_cells(
            reader, [{**row, "headword": ""} for row in rows if row["sense_key"] not in new_keys]
        ),
        filled_cells(reader, [row for row in rows if row["sense_key"] in new_keys]),
    )
