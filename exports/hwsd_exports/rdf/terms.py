"""Columns of RDF terms, and their two serialisations."""

from typing import NamedTuple
from urllib.parse import quote

import pyarrow as pa
import pyarrow.compute as pc

from hwsd_exports.rdf.vocabulary import PREFIXES
from hwsd_exports.text import concat, escape_all, map_items, replace_all

# The characters of WordNet 3.0's lemmas and sense keys that SPARQL's ENCODE_FOR_URI would encode.
_IRI_ESCAPES = {"%": "%25", ":": "%3A", "'": "%27", "/": "%2F"}
_LITERAL_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"}


class Around(NamedTuple):
    """The text before and after a term's value, in one syntax."""

    before: str
    after: str


class Terms(NamedTuple):
    """A column of terms, or of lists of them, or one term, with the text around each."""

    values: pa.Array | str
    turtle: Around
    ntriples: Around


class Block(NamedTuple):
    """Row by row, a subject and its objects. A null or an empty list states nothing."""

    subjects: Terms
    properties: list[tuple[str, Terms]]


def named(prefix: str, names: pa.Array | str) -> Terms:
    """The IRIs of some names under one of ``PREFIXES``."""
    return Terms(names, Around(f"{prefix}:", ""), Around(f"<{PREFIXES[prefix]}", ">"))


def in_namespace(namespace: str, names: pa.Array) -> Terms:
    """The IRIs of some names in a namespace that has no prefix."""
    around = Around(f"<{namespace}", ">")
    return Terms(names, around, around)


def term(prefixed_name: str) -> Terms:
    """One IRI, given as ``prefix:name``."""
    return named(*prefixed_name.split(":"))


def own(base: str, folder: str, names: pa.Array | str, fragment: str = "") -> Terms:
    """IRIs under the inventory's base, to which Turtle's are relative."""
    end = f"{fragment}>"
    relative, absolute = Around(f"<{folder}", end), Around(f"<{base}{folder}", end)
    return Terms(_in_iri(names), relative, absolute)


def literal(texts: pa.Array | str, language: str = "") -> Terms:
    """Strings, with a language tag if one is given."""
    around = Around('"', f'"@{language}' if language else '"')
    return Terms(_in_literal(texts), around, around)


def integer(numbers: pa.Array) -> Terms:
    """Literals of the type xsd:integer."""
    return Terms(numbers, Around("", ""), Around('"', f'"^^<{PREFIXES["xsd"]}integer>'))


def double(numbers: pa.Array) -> Terms:
    """Literals of the type xsd:double."""
    return Terms(
        numbers, Around('"', '"^^xsd:double'), Around('"', f'"^^<{PREFIXES["xsd"]}double>')
    )


def _in_iri(names: pa.Array | str) -> pa.Array | str:
    if isinstance(names, str):
        return quote(names, safe="")
    if pa.types.is_list(names.type):
        return map_items(names, _in_iri(names.flatten()))
    return escape_all(names, _IRI_ESCAPES, quote)


def _in_literal(values: pa.Array | str) -> pa.Array | str:
    if isinstance(values, str):
        return values.translate(str.maketrans(_LITERAL_ESCAPES))
    if pa.types.is_list(values.type):
        return map_items(values, replace_all(values.flatten(), _LITERAL_ESCAPES))
    return replace_all(values, _LITERAL_ESCAPES)


def _is_list(values: pa.Array | str) -> bool:
    return not isinstance(values, str) and pa.types.is_list(values.type)


def turtle(block: Block) -> pa.Array:
    """Each subject's statement in Turtle."""
    subjects = block.subjects
    parts = [subjects.turtle.before, subjects.values, subjects.turtle.after]
    for position, (predicate, objects) in enumerate(block.properties):
        values, before, after = objects.values, objects.turtle.before, objects.turtle.after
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
    """Each subject's lines of N-Triples. They stay together, which compresses well."""
    around = block.subjects.ntriples
    subjects = concat(around.before, block.subjects.values, around.after)
    parts = []
    for predicate, objects in block.properties:
        values, before, after = objects.values, objects.ntriples.before, objects.ntriples.after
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
