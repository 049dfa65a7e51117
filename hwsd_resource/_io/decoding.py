"""The text of a user's file: UTF-8, UTF-16 with its mark, or Windows-1252 as Excel saves it."""

import codecs
import re
from collections.abc import Iterable, Iterator

from hwsd_resource.errors import InputError

# The only encodings allowed, with the codec that also drops each one's mark. Libraries that judge
# by how the text looks take short files for Korean, and some UTF-8 for Windows-1252.
_CODECS = {"utf-8": "utf-8-sig", "utf-16le": "utf-16", "utf-16be": "utf-16", "cp1252": "cp1252"}
# UTF-8's mark, accented small letters and punctuation, as no Windows-1252 text has them.
_UTF8_SIGNS = re.compile(rb"\xef\xbb\xbf|\xc3[\xa0-\xbf]|\xe2\x80[\x90-\xa6]")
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
                decoder = codecs.getincrementaldecoder(_codec_for(chunk, source))()
            text = decoder.decode(chunk) if decoder else chunk.decode()
            if "\0" in text:
                raise InputError(f"{source} is not text, or is UTF-16 with no mark; {_ADVICE}")
            line += text.count("\n")
            yield text
        if decoder:
            yield decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise InputError(
            f"{source}:{line}: the text is not in the encoding that it starts in; {_ADVICE}"
        ) from None


def _codec_for(chunk: bytes, source: object) -> str:
    from bs4.dammit import UnicodeDammit  # slow to import, and ASCII needs none

    encoding = UnicodeDammit(chunk, user_encodings=["utf-8", "cp1252"]).original_encoding
    if encoding not in _CODECS:
        raise InputError(f"{source} is not UTF-8, UTF-16 or Windows-1252; {_ADVICE}")
    if encoding == "cp1252" and (sign := _UTF8_SIGNS.search(chunk)):
        raise InputError(
            f"{source} mixes UTF-8, as in its {sign[0].decode()!r}, with another encoding; "
            f"mend its accents, and {_ADVICE}"
        )
    return _CODECS[encoding]
