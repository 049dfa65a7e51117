"""The text of a user's file: UTF-8, or what its byte-order mark says."""

import webencodings

from hwsd_resource.errors import InputError


def decode(data: bytes, source: object) -> str:
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{source}:{line}: the text is not UTF-8; save it as UTF-8") from None
    return text
