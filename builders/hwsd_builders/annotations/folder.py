"""Read an annotations folder into tables, and refuse it whole if any row is wrong.

A new kind of table is a function that reads it, its name in ``TABLES`` (or a ``Place`` for its
subfolder), and a field of ``Annotations``.
"""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from hwsd_builders.annotations.choices import read_u2, read_votes
from hwsd_builders.annotations.corrections import read_corrections
from hwsd_builders.annotations.dictionary import headwords_of, read_dictionary
from hwsd_builders.annotations.editions import read_new_senses
from hwsd_builders.annotations.files import Place, find_files
from hwsd_builders.annotations.layout import ANNOTATORS, EDITIONS, FAMILIES, FILE_NAME, SHARES
from hwsd_builders.annotations.reader import TableReader
from hwsd_builders.annotations.settings import TERMS, read_settings
from hwsd_builders.annotations.words import read_descriptions, read_family_votes, read_shares
from hwsd_resource.store.lexicon import Lexicon
from hwsd_resource.store.metadata import Metadata

TABLES = ("dictionary", "u2", "corrections", "descriptions", EDITIONS)


@dataclass(frozen=True)
class Annotations:
    """Each table is sorted, and has the file and line of each row in ``where``."""

    metadata: Metadata
    files: list[Path]
    dictionary: pd.DataFrame  # entry, headword, kind, label, number
    votes: pd.DataFrame  # sense_key, annotator, entry, headword, number (0 for none)
    u2: pd.DataFrame  # sense_key, entry, group, kind, label
    corrections: pd.DataFrame  # sense_key, entry, headword
    word_corrections: pd.DataFrame  # sense_key, column, value
    descriptions: pd.DataFrame  # sense_key, column, value
    family_votes: pd.DataFrame  # sense_key, annotator, family
    shares: pd.DataFrame  # sense_key, annotator, percent
    new_senses: pd.DataFrame  # sense_key, ili: those that only later editions have
    edition_votes: pd.DataFrame  # sense_key, annotator, same_word_as, and what describes the word
    edition_corrections: pd.DataFrame  # sense_key, column, value

    @property
    def has_families(self) -> bool:
        """Whether anyone has linked homonyms across parts of speech."""
        return not self.family_votes.empty

    def digest(self) -> str:
        """A hash of what the annotations say, however their files are named, ordered or saved."""
        said = {name: getattr(self.metadata, name) for name in TERMS}
        for name, table in vars(self).items():
            if isinstance(table, pd.DataFrame) and not table.empty:
                said[name] = {column: table[column].tolist() for column in table.columns}
                del said[name]["where"]
        return hashlib.sha256(json.dumps(said, sort_keys=True).encode()).hexdigest()


def read_annotations(folder: Path, lexicon: Lexicon) -> Annotations:
    """A folder's settings and tables. One ``InputError`` lists the faults, by file and line."""
    metadata = read_settings(folder)
    reader = TableReader(lexicon)
    declare = f'declare its annotator under [annotators] in {FILE_NAME}, as "person" or "model"'
    places = {
        "": Place(TABLES, f"name it after one of {', '.join(TABLES)}"),
        **dict.fromkeys(
            (ANNOTATORS, FAMILIES, SHARES, EDITIONS), Place(metadata.annotators, declare)
        ),
    }
    found = find_files(folder, places, reader.faults)
    tables = found[""]
    if not tables["dictionary"]:
        reader.faults.add(folder / "dictionary.tsv", "the file is missing")
    dictionary = read_dictionary(reader, tables["dictionary"])
    reader.faults.raise_any()  # a broken dictionary would make every vote look wrong

    headwords = headwords_of(dictionary)
    files = [path for place in found.values() for paths in place.values() for path in paths]
    new = read_new_senses(reader, tables[EDITIONS], found[EDITIONS])
    new_keys = set(new.senses["sense_key"].tolist())
    corrections = read_corrections(reader, tables["corrections"], headwords, new_keys)
    annotations = Annotations(
        metadata,
        [*files, folder / FILE_NAME],
        dictionary,
        votes=read_votes(reader, found[ANNOTATORS], headwords),
        u2=read_u2(reader, tables["u2"]),
        corrections=corrections.of_senses,
        word_corrections=corrections.of_words,
        descriptions=read_descriptions(reader, tables["descriptions"]),
        family_votes=read_family_votes(reader, found[FAMILIES]),
        shares=read_shares(reader, found[SHARES]),
        new_senses=new.senses,
        edition_votes=new.votes,
        edition_corrections=corrections.of_new_senses,
    )
    reader.faults.raise_any()
    return annotations
