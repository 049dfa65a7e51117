"""Read Princeton's WordNet database files into one row per sense."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from hwsd_resource._io.archives import zip_members
from hwsd_resource._io.faults import check_size
from hwsd_resource.editions.stored import StoredSense
from hwsd_resource.enums import Pos
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.identifiers.synsets import SynsetId

# In the order in which the Interlingual Index numbers the synsets.
FILE_SUFFIXES = {"a": "adj", "r": "adv", "v": "verb", "n": "noun"}
MAX_FILE_BYTES = 64 * 2**20  # data.noun, the largest, has 15 MB

_FIRST_EXAMPLE = re.compile(r'(?:[;:]|(?<!e\.g\.),|(?<=\)))\s*"')
_EXAMPLE = re.compile(r'"([^"]+?)(?:"(?=\W|$)|;\s*(?=")|"|$)')
_VERSION = re.compile(rb"WordNet (\d[\d.]*) Copyright")
_ADJECTIVE_MARKER = re.compile(r"\((a|p|ip)\)$")


class Synset(NamedTuple):
    """One line of a data file."""

    type: str
    forms: list[str]
    lex_ids: list[int]
    ili: str
    definition: str
    examples: list[str]
    instance: bool


class Database:
    """WordNet's ``dict`` files, in a folder or a zip, at any depth."""

    def __init__(self, source: Path) -> None:
        self.source = source

    def lines(self, name: str) -> Iterator[str]:
        """The lines of one file, less the licence header."""
        text = self._read(name).decode("utf-8")
        return (line for line in text.splitlines() if line and not line.startswith(" "))

    def version(self) -> str:
        """The version that the licence header names, such as 3.1."""
        if found := _VERSION.search(self._read("data.adv")):
            return found[1].decode()
        raise InputError(f"the header of data.adv in {self.source} names no version of WordNet")

    @contextmanager
    def naming_faults(self) -> Iterator[None]:
        """Turn a failure to parse the files into an error that names them."""
        try:
            yield
        except InputError:
            raise
        except (LookupError, ValueError) as error:
            raise InputError(
                f"{self.source} is not WordNet's dict folder or zip: {error}"
            ) from error

    def _read(self, name: str) -> bytes:
        limit, kind = MAX_FILE_BYTES, "one of WordNet's files"
        if self.source.is_dir():
            for path in sorted(self.source.rglob(name)):
                check_size(path.stat().st_size, limit, path, kind)
                return path.read_bytes()
        else:
            for _, data in zip_members(self.source, lambda n: Path(n).name == name, limit, kind):
                return data
        raise InputError(f"{self.source} has no {name}; give WordNet's dict folder or its zip")


def split_gloss(gloss: str) -> tuple[str, list[str]]:
    """A gloss's definition and examples. A quotation inside the definition stays there."""
    first = _FIRST_EXAMPLE.search(gloss)
    if first is None:
        return gloss.strip("; "), []
    examples = (text.strip("; ") for text in _EXAMPLE.findall(gloss, first.end() - 1))
    return gloss[: first.start()].strip("; "), [text for text in examples if text]


def read_synsets(database: Database) -> dict[SynsetId, Synset]:
    """Every synset, in the order of the Interlingual Index, which gives only 3.0's their ILIs."""
    synsets: dict[SynsetId, Synset] = {}
    for letter, suffix in FILE_SUFFIXES.items():
        pos = Pos(letter)
        for line in database.lines(f"data.{suffix}"):
            record, _, gloss = line.partition(" | ")
            offset, _, synset_type, word_count, *rest = record.split()
            pairs = rest[: 2 * int(word_count, 16)]  # each word, then its lexical id
            definition, examples = split_gloss(gloss)
            synsets[SynsetId(pos, int(offset))] = Synset(
                type=synset_type,
                forms=[_ADJECTIVE_MARKER.sub("", word).replace("_", " ") for word in pairs[::2]],
                lex_ids=[int(lex_id, 16) for lex_id in pairs[1::2]],
                ili=f"i{len(synsets) + 1}",
                definition=definition,
                examples=examples,
                instance="@i" in rest,
            )
    return synsets


def aliases_of(key: str, synset: Synset) -> list[str]:
    """The keys that follow from the lexical ids of a lemma's other spellings in its synset."""
    start, lexfile, _, head, head_id = key.split(":")
    spaced = Entry.of_key(key).lemma.replace("_", " ")
    keys = {
        f"{start}:{lexfile}:{lex_id:02d}:{head}:{head_id}"
        for form, lex_id in zip(synset.forms, synset.lex_ids, strict=True)
        if form.lower() == spaced
    }
    return sorted(keys - {key})


def read_exceptions(database: Database) -> list[tuple[str, str, str]]:
    """Irregular inflections: the form, its part of speech and its base."""
    return sorted(
        {
            (form, pos, base)
            for pos, suffix in FILE_SUFFIXES.items()
            for form, *bases in map(str.split, database.lines(f"{suffix}.exc"))
            for base in bases
        }
    )


def read_senses(database: Database) -> list[StoredSense]:
    """Every sense, with the columns that the snapshot stores."""
    synsets = read_synsets(database)
    senses = []
    for key, offset, number, count in map(str.split, database.lines("index.sense")):
        synset = synsets[SynsetId(Entry.of_key(key).pos, int(offset))]
        senses.append(
            StoredSense(
                sense_key=key,
                sense_number=int(number),
                offset=int(offset),
                ili=synset.ili,
                definition=synset.definition,
                examples=synset.examples,
                count=int(count),
                aliases=aliases_of(key, synset),
                type=synset.type,
                forms=synset.forms,
                instance=synset.instance,
            )
        )
    return senses
