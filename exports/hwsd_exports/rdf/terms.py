"""Columns of RDF terms, and their two serialisations."""

from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from hwsd_exports.rdf.vocabulary import PREFIXES
from hwsd_exports.text import concat, map_items, replace_all

# Every character of a lemma or sense key that SPARQL's ENCODE_FOR_URI would encode.
_IRI_ESCAPES = {"%": "%25", ":": "%3A", "'": "%27", "/": "%2F"}
_LITERAL_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"}


class Terms(NamedTuple):
    """A column of terms, or of lists of them, or one term, with the text around each."""

    values: pa.Array | str
    turtle: tuple[str, str]
    ntriples: tuple[str, str]


class Block(NamedTuple):
    """Row by row, a subject and its objects. A null or an empty list states nothing."""

    subjects: Terms
    properties: list[tuple[str, Terms]]


def named(prefix: str, names: pa.Array | str) -> Terms:
    return Terms(names, (f"{prefix}:", ""), (f"<{PREFIXES[prefix]}", ">"))


def term(prefixed_name: str) -> Terms:
    return named(*prefixed_name.split(":"))


def own(base: str, folder: str, names: pa.Array | str, fragment: str = "") -> Terms:
    """IRIs under the inventory's base, to which Turtle's are relative."""
    end = f"{fragment}>"
    return Terms(_escaped(names, _IRI_ESCAPES), (f"<{folder}", end), (f"<{base}{folder}", end))


def literal(texts: pa.Array | str, language: str = "") -> Terms:
    around = ('"', f'"@{language}' if language else '"')
    return Terms(_escaped(texts, _LITERAL_ESCAPES), around, around)


def integer(numbers: pa.Array) -> Terms:
    return Terms(numbers, ("", ""), ('"', f'"^^<{PREFIXES["xsd"]}integer>'))


def _escaped(values: pa.Array | str, escapes: dict[str, str]) -> pa.Array | str:
    if isinstance(values, str):
        return values.translate(str.maketrans(escapes))
    if pa.types.is_list(values.type):
        return map_items(values, replace_all(values.flatten(), escapes))
    return replace_all(values, escapes)


def _is_list(values: pa.Array | str) -> bool:
    return not isinstance(values, str) and pa.types.is_list(values.type)


def turtle(block: Block) -> pa.Array:
    before, after = block.subjects.turtle
    parts = [before, block.subjects.values, after]
    for position, (predicate, (values, (before, after), _)) in enumerate(block.properties):
        lead = " ;\n  " if position else " "  # so the first property must always have a value
        lead += f"{'a' if predicate == 'rdf:type' else predicate} {before}"
        if _is_list(values):
            joined = concat(lead, pc.binary_join(values, f"{after}, {before}"), after)
            parts.append(pc.if_else(pc.greater(pc.list_value_length(values), 0), joined, ""))
        elif isinstance(values, str) or not values.null_count:
            parts += [lead, values, after]
        else:
            parts.append(concat(lead, values, after).fill_null(""))
    return concat(*parts, " .\n")


def ntriples(block: Block) -> pa.Array:
    """Each subject's triples stay together, which compresses well."""
    opening, closing = block.subjects.ntriples
    subjects = concat(opening, block.subjects.values, closing)
    parts = []
    for predicate, (values, _, (before, after)) in block.properties:
        prefix, name = predicate.split(":")
        lead, end = f" <{PREFIXES[prefix]}{name}> {before}", f"{after} .\n"
        if isinstance(values, str) or not (_is_list(values) or values.null_count):
            parts += [subjects, lead, values, end]
        elif _is_list(values):
            lines = concat(
                subjects.take(values.value_parent_indices()), lead, values.flatten(), end
            )
            parts.append(pc.binary_join(map_items(values, lines), ""))
        else:
            parts.append(concat(subjects, lead, values, end).fill_null(""))
    return concat(*parts)
