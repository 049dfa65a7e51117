"""Read the texts to tag, a bounded piece at a time."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from hwsd_resource._io.decoding import decode_stream
from hwsd_resource.errors import InputError

STANDARD_INPUT = Path("-")
PIECE_CHARACTERS = 2**15
MAX_LINE_CHARACTERS = 2**26
# Where a piece may end, best first.
_BREAKS = [re.compile(rf"(?s).*{end}") for end in (r"\n\s*\n", r"\w{4}[.!?]\s", r"\s")]


class Piece(NamedTuple):
    """A stretch of a text that is small enough to hold."""

    id: object  # a record's id, or a file's name
    offset: int  # of the piece in its text
    text: str


def read_pieces(path: Path, as_records: bool) -> Iterator[Piece]:
    """The pieces of a file's one text or, ``as_records``, of each text in its JSON Lines."""
    is_piped = path == STANDARD_INPUT
    name = "standard input" if is_piped else str(path)
    with nullcontext(sys.stdin.buffer) if is_piped else path.open("rb") as file:
        chunks = decode_stream(iter(lambda: file.read(PIECE_CHARACTERS), b""), name)
        texts = _records(chunks, name) if as_records else [(str(path), chunks)]
        for id, parts in texts:
            yield from _pieces(id, parts)


def _pieces(id: object, chunks: Iterator[str]) -> Iterator[Piece]:
    offset, text = 0, ""
    for chunk in chunks:
        text += chunk
        while len(text) > PIECE_CHARACTERS:
            ends = (
                pattern.match(text, PIECE_CHARACTERS // 2, PIECE_CHARACTERS) for pattern in _BREAKS
            )
            cut = next((match.end() for match in ends if match), PIECE_CHARACTERS)
            yield Piece(id, offset, text[:cut])
            offset, text = offset + cut, text[cut:]
    yield Piece(id, offset, text)


def _records(chunks: Iterator[str], name: str) -> Iterator[tuple[object, Iterator[str]]]:
    for number, line in enumerate(_lines(chunks, name), 1):
        if not line.strip():
            continue
        try:
            fields = {key.lower(): value for key, value in json.loads(line).items()}
        except (ValueError, AttributeError, RecursionError):
            fields = {}
        if not isinstance(text := fields.get("text"), str):
            raise InputError(
                f'{name}:{number}: expected one object to a line, like {{"id": 1, "text": "..."}}'
            )
        chunked = (text[i : i + PIECE_CHARACTERS] for i in range(0, len(text), PIECE_CHARACTERS))
        yield fields.get("id", number), chunked


def _lines(chunks: Iterator[str], name: str) -> Iterator[str]:
    rest = ""
    for chunk in chunks:
        first, *others = chunk.split("\n")
        rest += first
        if len(rest) > MAX_LINE_CHARACTERS:
            raise InputError(f"{name} has a line of over {MAX_LINE_CHARACTERS:,} characters")
        if others:
            yield from (rest, *others[:-1])
            rest = others[-1]
    yield rest
