"""The text of a user's file: UTF-8, or what its byte-order mark says."""

from collections.abc import Iterable, Iterator

import webencodings

from hwsd_resource.errors import InputError


def decode(data: bytes, source: object) -> str:
    return "".join(decode_stream([data], source))


def decode_stream(chunks: Iterable[bytes], source: object) -> Iterator[str]:
    line = 1
    try:
        for text in webencodings.iter_decode(chunks, "utf-8", errors="strict")[0]:
            line += text.count("\n")
            yield text
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise InputError(f"{source}:{line}: the text is not UTF-8; save it as UTF-8") from None
