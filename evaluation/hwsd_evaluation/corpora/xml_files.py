"""Parse a corpus's XML, refusing what no corpus needs."""

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, NamedTuple
from xml.parsers import expat

from hwsd_resource._io.faults import check_size
from hwsd_resource.errors import InputError

MAX_BYTES = 2**30  # of a corpus, unpacked; SemCor has 37 MB
MAX_DEPTH = 32
MAX_SENTENCE_TOKENS = 5000  # SemCor's longest has 251

# A closed element: its tag, attributes, last run of text, and first line.
OnElement = Callable[[str, dict[str, str], str, int], None]
OnStart = Callable[[str, dict[str, str]], None]
_TOKEN_TAGS = ("wf", "instance", "word")


class Opening(NamedTuple):
    """What the start of a corpus's XML tells about it."""

    root: dict[str, str]  # the root element's attributes
    token_tag: str  # the element of its first token; empty if it has none


class _FirstToken(Exception):
    """Stops the parser."""


def opening(path: Path) -> Opening:
    """Read an XML file as far as its first token."""
    check_corpus_size(path.stat().st_size, path)
    root: list[dict[str, str]] = []

    def on_start(tag: str, attributes: dict[str, str]) -> None:
        if not root:
            root.append(attributes)
        if tag in _TOKEN_TAGS:
            raise _FirstToken(tag)

    try:
        with path.open("rb") as file:
            parse(file, path, lambda *_: None, on_start)
    except _FirstToken as token:
        return Opening(root[0], str(token))
    return Opening(root[0], "")


def check_corpus_size(size: int, source: object) -> None:
    """Refuse a ``source`` of more bytes than a corpus may have."""
    check_size(size, MAX_BYTES, source, "a corpus")


def check_sentence(tokens: int, where: str) -> None:
    """Refuse a sentence of more tokens than any real one has."""
    if tokens > MAX_SENTENCE_TOKENS:
        raise InputError(f"{where}: over the limit of {MAX_SENTENCE_TOKENS:,} tokens in a sentence")


def parse(
    file: BinaryIO, source: object, on_element: OnElement, on_start: OnStart | None = None
) -> None:
    """Call ``on_element`` as each element closes, and ``on_start`` as it opens."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    opened: list[tuple[dict[str, str], int]] = []
    text: list[str] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        opened.append((attributes, parser.CurrentLineNumber))
        text.clear()
        if len(opened) > MAX_DEPTH:
            raise InputError(f"{source}:{opened[-1][1]}: elements nest over {MAX_DEPTH} deep")
        if on_start:
            on_start(tag, attributes)

    def end(tag: str) -> None:
        attributes, line = opened.pop()
        on_element(tag, attributes, "".join(text), line)

    def refuse_entity(*_: object) -> None:
        raise InputError(f"{source}:{parser.CurrentLineNumber}: XML entities are not accepted")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = text.append, refuse_entity
    try:
        while chunk := file.read(2**24):  # expat rescans a token that straddles chunks
            parser.Parse(chunk)
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        reason = expat.ErrorString(error.code)
        raise InputError(f"{source}:{error.lineno}: not well-formed XML ({reason})") from None
    except (LookupError, ValueError) as error:
        if isinstance(error, InputError) or opened:
            raise
        raise InputError(f"{source}: its encoding is not read ({error}); use UTF-8") from None
