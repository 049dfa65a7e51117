"""A standalone WN-LMF 1.4 lexicon with one entry per homonym."""

import gzip
from collections.abc import Iterator
from pathlib import Path
from xml.parsers import expat

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hwsd_exports.editions import name_of
from hwsd_exports.readback import Placement, ReadBack, with_columns
from hwsd_exports.text import concat, escape_all, gzipped, map_items, replace_all, write_column
from hwsd_exports.view import Part, View, are_satellites
from hwsd_resource.identifiers.editions import WORDNET_30
from hwsd_resource.store.traversal import synset_ids

_ESCAPES = {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    '"': "&quot;",
}
_ESCAPES |= {character: f"&#{ord(character)};" for character in "\t\n\r"}
# XML has no way to write the other control characters.
_REPLACED = {
    each: "\ufffd" for each in (*map(chr, range(32)), *"\ufffe\uffff") if each not in _ESCAPES
}
_ESCAPES |= _REPLACED
# The DTD has nothing that groups entries, so the family goes in each entry's metadata.
_FAMILY_ATTRIBUTES = {
    "family_id": "dc:relation",
    "family_label": "dc:subject",
    "share": "dc:coverage",
}
_PRONUNCIATION = '<Pronunciation variety="en-US" notation="fonipa">'
_ID_ESCAPES = {"'": "-apos-", "/": "-sol-"}
_PROLOGUE = """\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
"""


def write(view: View, path: Path) -> None:
    """Write the lexicon as gzipped XML."""
    metadata = view.metadata
    # wn can then hold the lexicons of several editions at once.
    id = metadata.name if view.edition == WORDNET_30 else f"{metadata.name}-{name_of(view.edition)}"
    attributes = {
        "id": id,
        "label": view.title,
        "language": "en",
        "email": "",
        "license": view.licence_url,
        "version": metadata.version,
        "citation": metadata.credit,
        "dc:description": view.description,
    }
    values = _escaped(pa.array(attributes.values())).to_pylist()
    opening = " ".join(f'{name}="{value}"' for name, value in zip(attributes, values, strict=True))
    with gzipped(path) as file:
        file.write(f"{_PROLOGUE}<Lexicon {opening}>\n".encode())
        for part in view.parts():
            write_column(file, _entries(part, f"{id}-"))
        write_column(file, _synsets(view.synsets, f"{id}-"))
        file.write(b"</Lexicon>\n</LexicalResource>\n")


def _escaped(column: pa.Array) -> pa.Array:
    return replace_all(column, _ESCAPES)


def _in_id(column: pa.Array) -> pa.Array:
    return escape_all(column, _ID_ESCAPES, lambda character: f"-x{ord(character):x}-")


def _sense_ids(senses: pa.RecordBatch, synsets: pa.Array) -> pa.Array:
    """Where two spellings in one synset are two senses, the second id ends in its number."""
    ids = concat(_in_id(senses["lemma"]), "-", synsets)
    is_first = pc.equal(pc.index_in(ids, ids), pa.array(np.arange(len(ids))))
    return pc.if_else(is_first, ids, concat(ids, "-", senses["sense_number"]))


def _entries(part: Part, prefix: str) -> pa.Array:
    senses, homonyms = part.senses, part.homonyms
    synsets = synset_ids(senses)
    counts = concat("><Count>", senses["count"], "</Count></Sense>\n")
    sense_elements = concat(
        *(f'  <Sense id="{prefix}', _sense_ids(senses, synsets)),
        *(f'" synset="{prefix}', synsets, '" n="', senses["sense_number"]),
        *('" dc:identifier="', _escaped(senses["sense_key"]), '"'),
        pc.if_else(pc.greater(senses["count"], 0), counts, "/>\n"),
    )
    family = (
        concat(f' {attribute}="', _escaped(homonyms[name].cast(pa.string())), '"').fill_null("")
        for name, attribute in _FAMILY_ATTRIBUTES.items()
    )
    sounds = _escaped(homonyms["pronunciation"])
    lemma_ends = concat(">", _PRONUNCIATION, sounds, "</Pronunciation></Lemma>\n")
    return concat(
        *(f'<LexicalEntry id="{prefix}', _in_id(homonyms["homonym_id"])),
        *('" index="', _escaped(homonyms["lemma"])),
        *('" dc:identifier="', _escaped(homonyms["homonym_id"]), '" dc:type="', homonyms["kind"]),
        *('" dc:description="', _escaped(homonyms["label"]), '"', *family, ">\n"),
        *('  <Lemma writtenForm="', _escaped(homonyms["form"])),
        *('" partOfSpeech="', homonyms["pos"], '"', lemma_ends.fill_null("/>\n")),
        pc.binary_join(part.grouped(sense_elements), ""),
        "</LexicalEntry>\n",
    )


def _synsets(synsets: pa.RecordBatch, prefix: str) -> pa.Array:
    examples = concat("  <Example>", _escaped(synsets["examples"].flatten()), "</Example>\n")
    return concat(
        *(f'<Synset id="{prefix}', synset_ids(synsets), '" ili="', synsets["ili"].fill_null("")),
        *('" partOfSpeech="', pc.if_else(are_satellites(synsets), "s", synsets["pos"])),
        *('" dc:identifier="', _escaped(synsets["synset"]), '">\n'),
        *("  <Definition>", _escaped(synsets["definition"]), "</Definition>\n"),
        pc.binary_join(map_items(synsets["examples"], examples), ""),
        "</Synset>\n",
    )


def _read(inventory: pa.Table, path: Path) -> Iterator[Placement]:
    placements = []
    entry: dict[str, str] = {}
    sound: list[str] = []
    parser = expat.ParserCreate()

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal entry
        if tag == "LexicalEntry":
            entry = attributes
            sound.clear()
        elif tag == "Pronunciation":
            parser.CharacterDataHandler, parser.EndElementHandler = sound.append, end_of_sound
        elif tag == "Sense":
            placements.append(_placement(attributes["dc:identifier"], entry, "".join(sound)))

    def end_of_sound(tag: str) -> None:
        parser.CharacterDataHandler = parser.EndElementHandler = None

    parser.StartElementHandler = start
    with gzip.open(path) as file:
        parser.ParseFile(file)
    return iter(placements)


def _placement(sense_key: str, entry: dict[str, str], sound: str) -> Placement:
    share = entry.get(_FAMILY_ATTRIBUTES["share"])
    return Placement(
        sense_key,
        homonym_id=entry["dc:identifier"],
        family_id=entry.get(_FAMILY_ATTRIBUTES["family_id"]),
        family_label=entry.get(_FAMILY_ATTRIBUTES["family_label"]),
        share=None if share is None else float(share),
        pronunciation=sound or None,
    )


def _as_written(table: pa.Table) -> pa.Table:
    texts = {name: table[name].combine_chunks() for name in ("family_label", "pronunciation")}
    return with_columns(table, **{name: replace_all(texts[name], _REPLACED) for name in texts})


READ_BACK = ReadBack(_read, _as_written)
