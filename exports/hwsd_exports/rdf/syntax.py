"""What a query asks for, found before it runs and without a request to any server.

Oxigraph has no switch for SERVICE, and shows no syntax tree. A scanner of our own could disagree
with its parser on where a string, an IRI or a comment ends, so the parser itself is asked: a word
is a keyword if the query stops parsing once that word is misspelled.
"""

import re
from itertools import accumulate
from typing import NamedTuple

import pyoxigraph

from hwsd_exports.rdf.vocabulary import PREFIXES
from hwsd_resource.errors import InputError

MAX_DEPTH = 24
MAX_OPERATORS = 2000

_STRING_IRI_OR_COMMENT = re.compile(
    r"""(?s)("{3}|'{3})(?:\\.|(?!\1)[^\\])*+\1|(["'])(?:\\.|(?!\2)[^\\\n])*+\2"""
    r"""|<[A-Za-z][\w+.-]*+:[^\s<>]*+>|#[^\n]*+"""
)
_VALUES = re.compile(r"(?i)\bVALUES\b[^{}]{0,999}\{[^{}]*+\}")
_OPERATOR = re.compile(r"<<|>>|[][(){}!+*/|&^.;-]")
_ESCAPE = re.compile(r"\\\\|\\(?:u|U0000)(00[0-9A-Fa-f]{2})")
_SERVICE = re.compile(r"(?i)service(?:(?:\s|#[^\r\n]*+)*+silent)?")


class Needs(NamedTuple):
    """Which of the clauses that reach beyond the default graph a query has."""

    service: bool
    dataset: bool  # FROM or FROM NAMED
    graph: bool


def needs_of(query: str) -> Needs:
    """What a query needs. Text that is no query, or is too deep for the engine, is an error."""
    _check_shape(query)
    query = _ESCAPE.sub(_unescaped_letter, query)
    local = _misspelled(query, "service")
    error = _syntax_error(local)
    if error:
        local = _SERVICE.sub("GRAPH", query)  # which has the same grammar, and asks no server
        if local == query or _syntax_error(local):
            raise InputError(f"not a SPARQL query (updates are not run): {error}")
    # Where SERVICE became GRAPH, only a GRAPH that the user wrote counts.
    misspelled_graph = _SERVICE.sub("GRAPH", _misspelled(query, "graph"))
    return Needs(
        service=bool(error),
        dataset="from" in local.lower() and bool(_syntax_error(_misspelled(local, "from"))),
        graph="graph" in query.lower() and bool(_syntax_error(misspelled_graph)),
    )


def _unescaped_letter(escape: re.Match[str]) -> str:
    """The standard lets a keyword's letters be written as code points."""
    character = chr(int(escape[1], 16)) if escape[1] else ""
    return character if character.isascii() and character.isalpha() else escape[0]


def _misspelled(query: str, word: str) -> str:
    """The query with a letter put into each use of a word, to make a name that it does not have."""
    start, end, filler = word[:2], word[2:], "x"
    while f"{start}{filler}{end}" in query.lower():
        filler += filler
    return re.sub(f"(?i)({start})({end})", rf"\1{filler}\2", query)


def _syntax_error(query: str) -> str | None:
    """The parser's complaint. This also runs the query, so it must have no SERVICE left."""
    try:
        pyoxigraph.Store().query(query, prefixes=PREFIXES)
    except (SyntaxError, UnicodeError) as error:
        return str(error).partition("\n")[0][:200]
    except RuntimeError:  # it parsed; the real run reports what else is wrong
        pass
    return None


def _check_shape(query: str) -> None:
    """Beyond these limits the engine overflows its stack."""
    marks = _OPERATOR.findall(_VALUES.sub(" ", _STRING_IRI_OR_COMMENT.sub(" ", query)))
    depths = accumulate(
        (mark in ("(", "[", "{", "<<")) - (mark in (")", "]", "}", ">>")) for mark in marks
    )
    if len(marks) > MAX_OPERATORS or max(depths, default=0) > MAX_DEPTH:
        raise InputError(
            f"the query is over the limit of {MAX_OPERATORS:,} operators and brackets, nested "
            f"{MAX_DEPTH} deep; put long lists in VALUES"
        )
