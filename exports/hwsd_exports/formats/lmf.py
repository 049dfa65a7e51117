"""A standalone WN-LMF 1.4 lexicon with one entry per homonym."""

import gzip
from collections.abc import Iterator
from pathlib import Path
from xml.parsers import expat

import pyarrow as pa
import pyarrow.compute as pc

from hwsd_exports.text import concat, gzipped, map_items, replace_all, write_column
from hwsd_exports.view import Part, View, are_satellites
from hwsd_resource.store.traversal import synset_ids

_ESCAPES = {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    '"': "&quot;",
}
# XML has no way to write the other control characters.
_ESCAPES |= {chr(n): f"&#{n};" if chr(n) in "\t\n\r" else "\ufffd" for n in range(32)}
_ESCAPES |= dict.fromkeys("\ufffe\uffff", "\ufffd")
_ID_ESCAPES = {"'": "-apos-", "/": "-sol-"}
_PROLOGUE = """\
<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "https://globalwordnet.github.io/schemas/WN-LMF-1.4.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
"""


def write(view: View, path: Path) -> None:
    """Write the lexicon as gzipped XML."""
    metadata = view.metadata
    attributes = {
        "id": metadata.name,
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
            write_column(file, _entries(part, f"{metadata.name}-"))
        write_column(file, _synsets(view.synsets, f"{metadata.name}-"))
        file.write(b"</Lexicon>\n</LexicalResource>\n")


def _escaped(column: pa.Array) -> pa.Array:
    return replace_all(column, _ESCAPES)


def _entries(part: Part, prefix: str) -> pa.Array:
    senses, homonyms = part.senses, part.homonyms
    synsets = synset_ids(senses)
    counts = concat("><Count>", senses["count"], "</Count></Sense>\n")
    sense_elements = concat(
        *(f'  <Sense id="{prefix}', replace_all(senses["lemma"], _ID_ESCAPES), "-", synsets),
        *(f'" synset="{prefix}', synsets, '" n="', senses["sense_number"]),
        *('" dc:identifier="', _escaped(senses["sense_key"]), '"'),
        pc.if_else(pc.greater(senses["count"], 0), counts, "/>\n"),
    )
    return concat(
        *(f'<LexicalEntry id="{prefix}', replace_all(homonyms["homonym_id"], _ID_ESCAPES)),
        *('" index="', _escaped(homonyms["lemma"])),
        *('" dc:identifier="', _escaped(homonyms["homonym_id"]), '" dc:type="', homonyms["kind"]),
        *('" dc:description="', _escaped(homonyms["label"]), '">\n'),
        *('  <Lemma writtenForm="', _escaped(homonyms["form"])),
        *('" partOfSpeech="', homonyms["pos"], '"/>\n'),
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


def read_pairs(inventory: pa.Table, path: Path) -> Iterator[tuple[str, ...]]:
    """Each sense key in the written file, with its homonym's id."""
    pairs = []
    homonym = ""

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal homonym
        if tag == "LexicalEntry":
            homonym = attributes["dc:identifier"]
        elif tag == "Sense":
            pairs.append((attributes["dc:identifier"], homonym))

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    with gzip.open(path) as file:
        parser.ParseFile(file)
    return iter(pairs)
