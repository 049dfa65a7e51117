"""An inventory laid over an edition is a Parquet file in the cache, which reads like any other.

Finding it again imports neither wn nor pyarrow.
"""

import os
import zlib

from hwsd_resource import __version__, locations
from hwsd_resource.editions.sources import Source, file_stamps, find_source
from hwsd_resource.store.index import stamp_of


def laid_path(parquet: str, wordnet: str | os.PathLike[str]) -> str:
    """The file of an inventory laid over a wordnet as that is now, which is made if need be.

    It is named by its stamp.
    """
    source = find_source(wordnet)
    asked = ascii((__version__, stamp_of(parquet), source))
    state = f"{asked} {source.stamp()}"
    pointer = os.path.join(_folder(), f"{zlib.crc32(asked.encode()):08x}.txt")
    return _pointed_to(pointer, state) or _laid(parquet, source, pointer, state)


def _folder() -> str:
    return os.path.join(os.path.abspath(locations.cache_folder()), "editions")


def _pointed_to(pointer: str, state: str) -> str | None:
    """None if nothing was made from this state, or if the file is gone or changed."""
    try:
        with open(pointer, encoding="ascii") as file:
            made_from, stamp, as_written = file.read().split("\n")
        path = os.path.join(_folder(), f"{stamp}.parquet")
        return path if made_from == state and file_stamps(path) == as_written else None
    except (OSError, ValueError):
        return None


def _laid(parquet: str, source: Source, pointer: str, state: str) -> str:
    from hwsd_resource.editions.cache_writer import write_laid

    return write_laid(parquet, source, pointer, state)
