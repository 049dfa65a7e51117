"""Read a zip file without trusting the sizes that it declares."""

import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path

from hwsd_resource._io.faults import check_size
from hwsd_resource.errors import InputError

_BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # zipfile unpacks other methods all at once


def zip_members(
    path: Path, wanted: Callable[[str], bool], limit: int, kind: str
) -> Iterator[tuple[str, bytes]]:
    """The name and content of each wanted member. ``limit`` is on their total, unpacked."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = [member for member in archive.infolist() if wanted(member.filename)]
            check_size(sum(member.file_size for member in members), limit, path, kind)
            for member in members:
                if member.compress_type not in _BOUNDED or member.flag_bits & 1:
                    raise InputError(f"{path} has a password or a rare compression; zip it anew")
                with archive.open(member) as file:
                    content = file.read(member.file_size + 1)
                yield member.filename, content
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise InputError(f"{path} is not a whole zip file: {error}") from error
