"""The inventory in OntoLex-Lemon: an entry per homonym, its senses, and their synsets."""

from collections.abc import Iterator
from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc

from hwsd_exports.rdf.terms import Block, Terms, integer, literal, named, own, term
from hwsd_exports.text import concat, run_offsets
from hwsd_exports.view import PART_SENSES, Part, View, are_satellites, synset_numbers
from hwsd_resource.enums import POS_NAMES
from hwsd_resource.store.metadata import Metadata


def base_of(metadata: Metadata) -> str:
    """Ids belong to one inventory, so its name is part of every IRI."""
    return f"{metadata.base_iri}{metadata.name}/"


def blocks(view: View) -> Iterator[Block]:
    base = base_of(view.metadata)
    for part in view.parts():
        yield from _entries(part, base)
        yield _senses(part.senses, base)
    for start in range(0, len(view.synsets), PART_SENSES):
        yield _synsets(view.synsets.slice(start, PART_SENSES), base)


def _entries(part: Part, base: str) -> Iterator[Block]:
    homonyms = part.homonyms
    ids, pos = homonyms["homonym_id"], _pos_names(homonyms["pos"])
    entries, forms = own(base, "homonym/", ids), own(base, "homonym/", ids, "#form")
    yield Block(
        entries,
        [
            ("rdf:type", term("ontolex:LexicalEntry")),
            ("dct:identifier", literal(ids)),
            ("wn:index", literal(homonyms["lemma"])),
            ("rdfs:label", literal(homonyms["label"], "en")),
            ("hwsd:kind", named("hwsd", homonyms["kind"])),
            ("lime:language", literal("en")),
            ("lexinfo:partOfSpeech", named("lexinfo", pos)),
            ("wn:partOfSpeech", named("wn", pos)),
            ("ontolex:canonicalForm", forms),
            ("ontolex:sense", own(base, "sense/", part.grouped(part.senses["sense_key"]))),
            ("lexinfo:homograph", own(base, "homonym/", _siblings(homonyms))),
        ],
    )
    written = literal(homonyms["form"], "en")
    yield Block(forms, [("rdf:type", term("ontolex:Form")), ("ontolex:writtenRep", written)])
    yield Block(own(base, "lexicon", pa.repeat("", len(ids))), [("lime:entry", entries)])


def _senses(senses: pa.RecordBatch, base: str) -> Block:
    counts = pc.if_else(pc.greater(senses["count"], 0), senses["count"], None)
    return Block(
        own(base, "sense/", senses["sense_key"]),
        [
            ("rdf:type", term("ontolex:LexicalSense")),
            ("dct:identifier", literal(senses["sense_key"])),
            ("wn:n", integer(senses["sense_number"])),
            ("ontolex:isLexicalizedSenseOf", _synset_iris(senses, base)),
            ("hwsd:count", integer(counts)),
            ("hwsd:provenance", literal(senses["provenance"])),
        ],
    )


def _synsets(synsets: pa.RecordBatch, base: str) -> Block:
    pos = pc.if_else(are_satellites(synsets), "adjective_satellite", _pos_names(synsets["pos"]))
    return Block(
        _synset_iris(synsets, base),
        [
            ("rdf:type", term("ontolex:LexicalConcept")),
            ("skos:inScheme", own(base, "synsets", "")),
            ("dct:identifier", literal(synsets["synset"])),
            ("wn:partOfSpeech", named("wn", pos)),
            ("wn:ili", named("ili", synsets["ili"])),
            ("skos:definition", literal(synsets["definition"], "en")),
            ("skos:example", literal(synsets["examples"], "en")),
        ],
    )


def _synset_iris(rows: pa.RecordBatch, base: str) -> Terms:
    return own(base, "synset/", synset_numbers(rows))


def _pos_names(pos: pa.Array) -> pa.Array:
    return pa.array(POS_NAMES.values()).take(pc.index_in(pos, pa.array(POS_NAMES)))


def _siblings(homonyms: pa.RecordBatch) -> pa.Array:
    """For each homonym, the ids of its entry's other homonyms."""
    ids = homonyms["homonym_id"].to_pylist()
    offsets = run_offsets(concat(homonyms["lemma"], ".", homonyms["pos"])).tolist()
    siblings = [
        ids[start:row] + ids[row + 1 : end]
        for start, end in pairwise(offsets)
        for row in range(start, end)
    ]
    return pa.array(siblings, pa.list_(pa.string()))
