"""The tables about senses that WordNet 3.0 lacks: their list, and the votes on them."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from hwsd_builders.annotations import cells
from hwsd_builders.annotations.cells import NONE
from hwsd_builders.annotations.files import Files
from hwsd_builders.annotations.reader import TableReader, as_frame
from hwsd_resource._io.spreadsheets import Row
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.identifiers.sense_keys import KEY_PATTERN, normal_key
from hwsd_resource.store.columns import COLUMNS

SAME_WORD_AS = "same_word_as"
JUDGEMENT = (SAME_WORD_AS, "kind", "label", "percent", "sounds_like")
_KEY = re.compile(rf"[^%]+{KEY_PATTERN}.*:[0-9]*")
_ILI = re.compile(COLUMNS["ili"].pattern)


class NewSenses(NamedTuple):
    """Every row of either kind of table declares its sense, so no edition need be installed."""

    senses: pd.DataFrame  # sense_key, ili
    votes: pd.DataFrame  # sense_key, annotator and the JUDGEMENT


def read_new_senses(reader: TableReader, lists: list[Path], votes: Files) -> NewSenses:
    """The senses in ``editions.tsv`` and in ``editions/``, and the votes in the latter."""

    def declare(row: Row) -> Row:
        key = normal_key(row["sense_key"])
        if not _KEY.fullmatch(key):
            raise InputError(f"{row['sense_key']!r} is no sense key")
        if reader.lexicon.find_key(key) == key:
            raise InputError(f"WordNet 3.0 has {key}, so move it with a correction")
        if row["ili"] and not _ILI.match(row["ili"]):
            raise InputError(f"{row['ili']!r} is no ILI, such as i85041")
        return {"sense_key": key, "ili": row["ili"]}

    def judge(row: Row) -> Row:
        sound = row["sounds_like"]
        judgement = {
            SAME_WORD_AS: normal_key(row[SAME_WORD_AS]),
            **cells.description(row),
            "percent": cells.percent(row["percent"]),
            "sounds_like": normal_key(sound) if "%" in sound else cells.pronunciation(sound),
        }
        if any(judgement.values()) and not judgement[SAME_WORD_AS]:
            raise InputError(f"this row describes a word, but has no {SAME_WORD_AS}")
        return declare(row) | judgement

    declared = reader.read(lists, declare, ["sense_key"], ["ili"])
    judged: list[Row] = []
    for annotator, paths in votes.items():
        rows = reader.read(paths, judge, ["sense_key", SAME_WORD_AS], ["ili", *JUDGEMENT[1:]])
        declared += rows
        judged += [{**row, "annotator": annotator} for row in rows if row[SAME_WORD_AS]]
    senses = {row["sense_key"]: row for row in sorted(declared, key=lambda row: row["ili"])}

    reader.narrow_to(judged)
    for row in judged:
        try:
            row[SAME_WORD_AS] = relative(reader, senses, row["sense_key"], row[SAME_WORD_AS])
            if "%" in row["sounds_like"]:
                row["sounds_like"] = relative(reader, (), row["sense_key"], row["sounds_like"])
        except InputError as error:
            reader.faults.add(row["where"], error)
    judged = reader.unique(judged, ["sense_key", "annotator"], JUDGEMENT)
    return NewSenses(
        as_frame([senses[key] for key in sorted(senses)], ["sense_key", "ili"]),
        as_frame(judged, ["sense_key", "annotator", *JUDGEMENT]),
    )


def relative(reader: TableReader, new_keys: Collection[str], key: str, written: str) -> str:
    """The key of a sense of the same lemma, in WordNet 3.0 or among ``new_keys``; or none."""
    if written.lower() in ("", NONE):
        return written.lower()
    normal, lemma = normal_key(written), Entry.of_key(key).lemma
    other = normal if normal in new_keys else reader.lexicon.find_key(written)
    if other is None or Entry.of_key(other).lemma != lemma:
        raise InputError(f"{SAME_WORD_AS} takes a sense key of {lemma} or {NONE}: {written!r}")
    return other
