"""What one cell of an annotation table may hold, and its normal form."""

import re
import unicodedata

from hwsd_resource._io.spreadsheets import Row
from hwsd_resource.enums import Kind
from hwsd_resource.errors import InputError

NONE = "none"
_IPA = re.compile(r"[a-z\u00e0-\u036f\u03b2\u03b8\u03c7\u1d00-\u1dbf .()]+")
_WHOLE_NUMBER = re.compile(r"0*([0-9]+)(?:[.,]0+)?")


def normal_name(text: str) -> str:
    """A name in lower case and with its accents composed, which macOS stores apart."""
    return unicodedata.normalize("NFC", text.lower())


def normal_id(text: str) -> str:
    """A headword's or a group's id. Spreadsheets turn 2 into 2.0 or 2,00."""
    number = _WHOLE_NUMBER.fullmatch(text)
    return number[1] if number else normal_name(text)


def kind(text: str) -> str:
    """A kind as files hold it. A blank stays blank, here and below."""
    return text and Kind.parse(text).value


def label(text: str) -> str:
    """A label on one line."""
    line = " ".join(text.split())
    if re.search(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]", line):
        raise InputError(f"the label {text!r} holds a control character; remove it")
    return line


def pronunciation(text: str) -> str:
    """IPA, less any slashes or brackets around it."""
    sounds = unicodedata.normalize("NFC", text.strip("/[] "))
    if text and not _IPA.fullmatch(sounds):
        raise InputError(f"the pronunciation {text!r} is not IPA, such as be\u026as")
    return sounds


def percent(text: str) -> str:
    """A figure from 0 to 100, written with a point or a comma, and with or without a % sign."""
    figure = text.removesuffix("%").strip().replace(",", ".")
    if text and not (re.fullmatch(r"[0-9]*\.?[0-9]+", figure) and float(figure) <= 100):
        raise InputError(f"the percent {text!r} is not a figure from 0 to 100")
    return text and f"{float(figure):g}"


def description(row: Row) -> Row:
    """A row's kind and label, either of which may be blank."""
    return {"kind": kind(row["kind"]), "label": label(row["label"])}
