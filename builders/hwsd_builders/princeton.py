"""Read Princeton's WordNet 3.0 database files into one row per sense."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from hwsd_resource.errors import InputError

# In the order in which the Interlingual Index numbers the synsets.
FILE_SUFFIXES = {"a": "adj", "r": "adv", "v": "verb", "n": "noun"}
POS_OF_KEY_DIGIT = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}
MAX_FILE_BYTES = 64 * 2**20  # data.noun, the largest, has 15 MB

_FIRST_EXAMPLE = re.compile(r'(?:[;:]|(?<!e\.g\.),|(?<=\)))\s*"')
_EXAMPLE = re.compile(r'"([^"]+?)(?:"(?=\W|$)|;\s*(?=")|"|$)')
_ADJECTIVE_MARKER = re.compile(r"\((a|p|ip)\)$")


class Synset(NamedTuple):
    type: str
    forms: list[str]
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

    def _read(self, name: str) -> bytes:
        if self.source.is_dir():
            for path in sorted(self.source.rglob(name)):
                self._check_size(name, path.stat().st_size)
                return path.read_bytes()
        else:
            with zipfile.ZipFile(self.source) as archive:
                for member in archive.infolist():
                    if member.filename.rpartition("/")[2] == name:
                        self._check_size(name, member.file_size)
                        return archive.read(member)
        raise InputError(f"{self.source} has no {name}; give WordNet 3.0's dict folder or its zip")

    def _check_size(self, name: str, size: int) -> None:
        if size > MAX_FILE_BYTES:
            raise InputError(f"{self.source}: {name} is over {MAX_FILE_BYTES >> 20} MB")


def split_gloss(gloss: str) -> tuple[str, list[str]]:
    """A gloss's definition and examples. A quotation inside the definition stays there."""
    first = _FIRST_EXAMPLE.search(gloss)
    if first is None:
        return gloss.strip("; "), []
    examples = (text.strip("; ") for text in _EXAMPLE.findall(gloss, first.end() - 1))
    return gloss[: first.start()].strip("; "), [text for text in examples if text]


def read_synsets(database: Database) -> dict[tuple[str, int], Synset]:
    synsets: dict[tuple[str, int], Synset] = {}
    for pos, suffix in FILE_SUFFIXES.items():
        for line in database.lines(f"data.{suffix}"):
            record, _, gloss = line.partition(" | ")
            fields = record.split()
            words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
            forms = [_ADJECTIVE_MARKER.sub("", word).replace("_", " ") for word in words]
            synsets[pos, int(fields[0])] = Synset(
                fields[2], forms, f"i{len(synsets) + 1}", *split_gloss(gloss), "@i" in fields
            )
    return synsets


def read_senses(database: Database) -> list[dict[str, Any]]:
    """Every sense, ordered by lemma, part of speech and sense number."""
    synsets = read_synsets(database)
    offsets_by_entry = {}
    for pos, suffix in FILE_SUFFIXES.items():
        for fields in map(str.split, database.lines(f"index.{suffix}")):
            offsets_by_entry[fields[0], pos] = [int(o) for o in fields[-int(fields[2]) :]]

    senses = []
    for key, offset, number, count in map(str.split, database.lines("index.sense")):
        lemma, _, tail = key.partition("%")
        pos = POS_OF_KEY_DIGIT[tail[0]]
        synset = synsets[pos, int(offset)]
        head = synset.forms[0].lower().replace(" ", "_")
        rank = offsets_by_entry[head, pos].index(int(offset)) + 1
        spaced = lemma.replace("_", " ")
        senses.append(
            {
                "sense_key": key,
                "lemma": lemma,
                "pos": pos,
                "sense_number": int(number),
                "spellings": [form for form in synset.forms if form.lower() == spaced],
                "synonyms": [form for form in synset.forms if form.lower() != spaced],
                "synset": f"{head}.{synset.type}.{rank:02d}",
                "offset": int(offset),
                "ili": synset.ili,
                "definition": synset.definition,
                "examples": synset.examples,
                "count": int(count),
                "instance": synset.instance,
            }
        )
    return sorted(senses, key=lambda s: (s["lemma"], "nvar".index(s["pos"]), s["sense_number"]))
