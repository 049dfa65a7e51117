"""The first opening of an edition: lay the inventory over it, and keep the result in the cache."""

import atexit
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from hwsd_resource._io.atomic import replacing
from hwsd_resource._io.collector import without_collector
from hwsd_resource.editions.laying import lay_over
from hwsd_resource.editions.reading import read_wordnet
from hwsd_resource.editions.sources import Source, file_stamps
from hwsd_resource.store.index import open_index, stamp_of
from hwsd_resource.store.parquet import read_inventory


@without_collector()
def write_laid(parquet: str, source: Source, pointer: str, state: str) -> str:
    """Write the laid inventory and its index, and a ``pointer`` to them from this ``state``."""
    _progress(f"[1/3] Reading {source}; later openings reuse this work.")
    wordnet = read_wordnet(source)
    _progress(
        f"[2/3] Laying the homonyms over the {len(wordnet.senses):,} senses of {wordnet.edition}"
    )
    table = lay_over(read_inventory(parquet), wordnet)
    try:
        path = _stored(table, Path(pointer).parent)
    except OSError:  # the cache cannot be written, so the file lasts as long as the process
        scratch = tempfile.mkdtemp(prefix="hwsd-")
        atexit.register(shutil.rmtree, scratch, ignore_errors=True)
        return str(_stored(table, Path(scratch)))
    _progress("[3/3] Indexing")
    open_index(str(path), path.stem)
    with suppress(OSError), replacing(pointer) as draft:
        draft.write_text(f"{state}\n{path.stem}\n{file_stamps(str(path))}", "ascii", newline="")
    return str(path)


def _stored(table: pa.Table, folder: Path) -> Path:
    """Named by its content, so that it never changes under a process that has it open."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".") as scratch:
        draft = Path(scratch, "draft")
        pq.write_table(table, draft, compression="zstd", use_dictionary=False)
        path = folder / f"{stamp_of(str(draft))}.parquet"
        # Other pointers may hold the time of a copy that is there.
        is_there = path.exists() and stamp_of(str(path)) == path.stem
        return path if is_there else draft.replace(path)


def _progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
