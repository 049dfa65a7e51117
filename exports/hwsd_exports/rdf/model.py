"""The inventory in OntoLex-Lemon: an entry per homonym, its family, senses and synsets."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hwsd_exports.editions import name_of
from hwsd_exports.rdf.terms import (
    Block,
    Terms,
    double,
    in_namespace,
    integer,
    literal,
    named,
    own,
    term,
)
from hwsd_exports.rdf.vocabulary import OLDER_ILI
from hwsd_exports.readback import with_columns
from hwsd_exports.text import concat, run_offsets
from hwsd_exports.view import PART_SENSES, Part, View, are_satellites, assigned_ilis
from hwsd_resource.enums import POS_NAMES
from hwsd_resource.identifiers.editions import WORDNET_30
from hwsd_resource.store.metadata import Metadata
from hwsd_resource.store.traversal import in_homonym_order, synset_ids

_AMERICAN_IPA = "en-US-fonipa"


def base_of(metadata: Metadata) -> str:
    """What an inventory's IRIs start with. Ids belong to one inventory, so it has the name."""
    return f"{metadata.base_iri}{metadata.name}/"


def blocks(view: View) -> Iterator[Block]:
    """The statements on homonyms, families, senses and synsets, a bounded number at a time."""
    base = base_of(view.metadata)
    for part in view.parts():
        yield from _entries(part, base)
        yield from _families(part.homonyms, base)
        yield _senses(part.senses, view)
    for start in range(0, len(view.synsets), PART_SENSES):
        yield _synsets(view.synsets.slice(start, PART_SENSES), view)


def older_ili_links(view: View) -> Block:
    """Each synset's link to its ILI in the older namespace."""
    synsets = _synset_iris(view.synsets, view)
    return Block(synsets, [("wn:ili", in_namespace(OLDER_ILI, assigned_ilis(view.synsets)))])


def with_family_labels(table: pa.Table) -> pa.Table:
    """The table with the labels that the RDF has: a family with none takes its first homonym's."""
    senses = in_homonym_order(table)
    ids = senses["family_id"].combine_chunks()
    firsts = senses["label"].take(pc.index_in(ids, ids, skip_nulls=True))
    return with_columns(senses, family_label=pc.coalesce(senses["family_label"], firsts))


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
    yield Block(
        forms,
        [
            ("rdf:type", term("ontolex:Form")),
            ("ontolex:writtenRep", literal(homonyms["form"], "en")),
            ("ontolex:phoneticRep", literal(homonyms["pronunciation"], _AMERICAN_IPA)),
        ],
    )
    yield Block(own(base, "lexicon", pa.repeat("", len(ids))), [("lime:entry", entries)])


def _families(homonyms: pa.RecordBatch, base: str) -> Iterator[Block]:
    linked = homonyms["family_id"].is_valid().true_count
    if not linked:
        return
    members = homonyms.select(["family_id", "homonym_id", "label", "family_label", "share"])
    members = members.take(pc.sort_indices(members["family_id"])[:linked])  # stable, nulls last
    offsets = run_offsets(members["family_id"])
    families = members.take(offsets[:-1])
    iris = own(base, "family/", families["family_id"])
    described = pa.ListArray.from_arrays(offsets, members["homonym_id"])
    yield Block(
        iris,
        [
            ("rdf:type", term("lexicog:Entry")),
            ("dct:identifier", literal(families["family_id"])),
            ("rdfs:label", literal(pc.coalesce(families["family_label"], families["label"]), "en")),
            ("hwsd:share", double(families["share"])),
            ("lexicog:describes", own(base, "homonym/", described)),
        ],
    )
    yield Block(own(base, "families", pa.repeat("", len(families))), [("lexicog:entry", iris)])


def _senses(senses: pa.RecordBatch, view: View) -> Block:
    counts = pc.if_else(pc.greater(senses["count"], 0), senses["count"], None)
    return Block(
        own(base_of(view.metadata), "sense/", senses["sense_key"]),
        [
            ("rdf:type", term("ontolex:LexicalSense")),
            ("dct:identifier", literal(senses["sense_key"])),
            ("wn:n", integer(senses["sense_number"])),
            ("ontolex:isLexicalizedSenseOf", _synset_iris(senses, view)),
            ("hwsd:count", integer(counts)),
            ("hwsd:provenance", literal(senses["provenance"])),
        ],
    )


def _synsets(synsets: pa.RecordBatch, view: View) -> Block:
    satellites = are_satellites(synsets)
    pos = pc.if_else(satellites, "adjective_satellite", _pos_names(synsets["pos"]))
    same = []
    if view.source.synsets:  # a new synset has no ILI to join on
        ids = synset_ids(synsets)
        theirs = pc.if_else(satellites, pc.replace_substring(ids, "a", "s"), ids)
        same = [("owl:sameAs", in_namespace(view.source.synsets, theirs))]
    return Block(
        _synset_iris(synsets, view),
        [
            ("rdf:type", term("ontolex:LexicalConcept")),
            ("skos:inScheme", own(base_of(view.metadata), "synsets", "")),
            ("dct:identifier", literal(synsets["synset"])),
            ("wn:partOfSpeech", named("wn", pos)),
            ("wn:ili", named("ili", assigned_ilis(synsets))),
            ("skos:definition", literal(synsets["definition"], "en")),
            ("skos:example", literal(synsets["examples"], "en")),
            *same,
        ],
    )


def _synset_iris(rows: pa.RecordBatch, view: View) -> Terms:
    """An offset means another synset in another edition, so each has a folder."""
    folder = "synset/" if view.edition == WORDNET_30 else f"synset/{name_of(view.edition)}/"
    return own(base_of(view.metadata), folder, synset_ids(rows))


def _pos_names(pos: pa.Array) -> pa.Array:
    return pa.array(POS_NAMES.values()).take(pc.index_in(pos, pa.array(POS_NAMES)))


def _siblings(homonyms: pa.RecordBatch) -> pa.Array:
    """For each homonym, the ids of its entry's other homonyms."""
    offsets = run_offsets(concat(homonyms["lemma"], ".", homonyms["pos"]))
    sizes = np.diff(offsets)
    by_entry = pa.ListArray.from_arrays(offsets, homonyms["homonym_id"])
    with_itself = by_entry.take(np.repeat(np.arange(len(sizes)), sizes))
    ids, owners = with_itself.flatten(), with_itself.value_parent_indices()
    others = ids.filter(pc.not_equal(ids, homonyms["homonym_id"].take(owners)))
    shortened = with_itself.offsets.to_numpy() - np.arange(len(homonyms) + 1)  # each by one
    return pa.ListArray.from_arrays(shortened, others)
