"""What one cell of an annotation table may hold, and its normal form."""

import re
import unicodedata

from hwsd_resource._io.spreadsheets import Row
from hwsd_resource.enums import Kind
from hwsd_resource.errors import InputError

NONE = "none"
_KINDS = frozenset(Kind)
_WHOLE_NUMBER = re.compile(r"0*([0-9]+)(?:[.,]0+)?")


def normal_name(text: str) -> str:
    """A name in lower case and with its accents composed, which macOS stores apart."""
    return unicodedata.normalize("NFC", text.lower())


def normal_id(text: str) -> str:
    """A headword's or a group's id. Spreadsheets turn 2 into 2.0 or 2,00."""
    number = _WHOLE_NUMBER.fullmatch(text)
    return number[1] if number else normal_name(text)


def description(row: Row) -> Row:
    """A row's kind and label, either of which may be blank."""
    kind, label = row["kind"].lower(), " ".join(row["label"].split())
    if kind and kind not in _KINDS:
        raise InputError(f"unknown kind {row['kind']!r}; use {', '.join(Kind)}")
    if re.search(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]", label):
        raise InputError(f"the label {row['label']!r} holds a control character; remove it")
    return {"kind": kind, "label": label}
