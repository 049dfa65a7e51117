"""The text of a user's file: UTF-8, UTF-16 with its mark, or Windows-1252 as Excel saves it."""

import codecs
from collections.abc import Iterable, Iterator

from charset_normalizer import from_bytes

from hwsd_resource.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # given a free choice, it takes short files for Korean
_ADVICE = "save it as UTF-8"


def decode(data: bytes, source: object) -> str:
    """A whole file's text, less any byte-order mark. ``source`` names the file in an error."""
    return "".join(decode_stream([data], source))


def decode_stream(chunks: Iterable[bytes], source: object) -> Iterator[str]:
    """As ``decode``, a chunk at a time. The first chunk that is not ASCII sets the encoding."""
    decoder, line, chunks = None, 1, iter(chunks)
    try:
        for chunk in chunks:
            if decoder is None and not chunk.isascii():
                while not chunk[-1:].isascii() and (more := next(chunks, b"")):
                    chunk += more  # it may end inside a character
                decoder = codecs.getincrementaldecoder(_encoding_of(chunk, source))()
            text = decoder.decode(chunk) if decoder else chunk.decode()
            if "\0" in text:
                raise InputError(f"{source} is not text, or is UTF-16 with no mark; {_ADVICE}")
            line += text.count("\n")
            yield text
        if decoder:
            yield decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise InputError(f"{source}:{line}: the encoding changes here; {_ADVICE}") from None


def _encoding_of(chunk: bytes, source: object) -> str:
    # Shown one character, the library does not judge by looks, which takes some UTF-8 for cp1252.
    matches = from_bytes(
        chunk, steps=1, chunk_size=1, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    )
    if (match := matches.best()) is None:
        raise InputError(f"{source} is not UTF-8, UTF-16 or Windows-1252; {_ADVICE}")
    return "utf_8_sig" if match.encoding == "utf_8" else match.encoding
