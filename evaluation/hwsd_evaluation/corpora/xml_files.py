"""Parse a corpus's XML, refusing what no corpus needs."""

from collections.abc import Callable
from typing import BinaryIO
from xml.parsers import expat

from hwsd_resource._io.faults import check_size
from hwsd_resource.errors import InputError

MAX_BYTES = 2**30  # of a corpus, unpacked; SemCor has 37 MB
MAX_DEPTH = 32
MAX_SENTENCE_TOKENS = 5000  # SemCor's longest has 251

# A closed element: its tag, attributes, last run of text, and first line.
OnElement = Callable[[str, dict[str, str], str, int], None]


def check_corpus_size(size: int, source: object) -> None:
    check_size(size, MAX_BYTES, source, "a corpus")


def check_sentence(tokens: int, where: str) -> None:
    if tokens > MAX_SENTENCE_TOKENS:
        raise InputError(f"{where}: over the limit of {MAX_SENTENCE_TOKENS:,} tokens in a sentence")


def parse(file: BinaryIO, source: object, on_element: OnElement) -> None:
    parser = expat.ParserCreate()
    parser.buffer_text = True
    opened: list[tuple[dict[str, str], int]] = []
    text: list[str] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        opened.append((attributes, parser.CurrentLineNumber))
        text.clear()
        if len(opened) > MAX_DEPTH:
            raise InputError(f"{source}:{opened[-1][1]}: elements nest over {MAX_DEPTH} deep")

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
