"""Run a user's SPARQL query, within limits that keep the engine from overflowing its stack."""

import re
from itertools import accumulate

import pyoxigraph

from hwsd_exports.rdf.vocabulary import PREFIXES
from hwsd_resource.errors import InputError

MAX_BYTES = 16 * 2**20
MAX_DEPTH = 24
MAX_OPERATORS = 2000

Results = pyoxigraph.QuerySolutions | pyoxigraph.QueryBoolean | pyoxigraph.QueryTriples

_TEXT = re.compile(
    r"""(?s)("{3}|'{3})(?:\\.|(?!\1)[^\\])*+\1|(["'])(?:\\.|(?!\2)[^\\\n])*+\2"""
    r"""|<[A-Za-z][\w+.-]*+:[^\s<>]*+>|#[^\n]*+"""
)
_VALUES = re.compile(r"(?i)\bVALUES\b[^{}]{0,999}\{[^{}]*+\}")


def run_query(store: pyoxigraph.Store, query: str) -> Results:
    """The usual prefixes need no declaration."""
    _check_shape(query)
    try:
        return store.query(query, prefixes=PREFIXES)
    except SyntaxError as error:
        reason = str(error).partition("\n")[0][:200]
        raise InputError(f"not a SPARQL query (updates are not run): {reason}") from error
    except RuntimeError as error:
        raise InputError(f"cannot run the query: {error}") from error


def _check_shape(query: str) -> None:
    syntax = _VALUES.sub(" ", _TEXT.sub(" ", query))
    marks = re.findall(r"<<|>>|[][(){}!+*/|&^.;-]", syntax)
    depths = accumulate(
        (mark in ("(", "[", "{", "<<")) - (mark in (")", "]", "}", ">>")) for mark in marks
    )
    if len(marks) > MAX_OPERATORS or max(depths, default=0) > MAX_DEPTH:
        raise InputError(
            f"the query is over the limit of {MAX_OPERATORS:,} operators and brackets, nested "
            f"{MAX_DEPTH} deep; put long lists in VALUES"
        )
