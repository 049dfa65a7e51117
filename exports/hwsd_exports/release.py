"""Write a release folder, and swap it in only when it is whole."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from hwsd_exports.formats.registry import FORMATS
from hwsd_exports.view import View
from hwsd_resource._io.atomic import replacing_folder, sha256_of
from hwsd_resource._io.collector import without_collector
from hwsd_resource.errors import InputError

CHECKSUMS = "SHA256SUMS"
_CLUTTER = (".DS_Store", "Thumbs.db", "desktop.ini")  # left by file managers
_WRITERS = 2  # more would add memory but little speed: only Arrow and zlib leave the GIL


def write_release(view: View, out: Path, before_swap: Callable[[], None]) -> None:
    with replacing_folder(out, check_destination) as draft:
        with without_collector(), ThreadPoolExecutor(_WRITERS) as pool:
            list(pool.map(lambda name: FORMATS[name].write(view, draft / name), FORMATS))
            names = files_in(draft)
            digests = pool.map(sha256_of, [draft / name for name in names])
            lines = [f"{digest}  {name}\n" for digest, name in zip(digests, names, strict=True)]
        (draft / CHECKSUMS).write_bytes("".join(lines).encode())
        before_swap()


def check_destination(out: Path) -> None:
    """Only an empty folder, or a release with nothing added to it, may be replaced."""
    listed = read_checksums(out)
    occupied = any(path.name not in _CLUTTER for path in out.glob("*"))
    if occupied and not listed.keys() >= {"inventory.parquet", "statistics.json"}:
        raise InputError(f"{out} is not empty and is not a release; choose another --out")
    if added := [name for name in files_in(out) if name not in listed]:
        raise InputError(
            f"{out} holds {added[0]}, which is not part of the release; "
            "move it away or choose another --out"
        )


def files_in(folder: Path) -> list[str]:
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    names = (path.relative_to(folder).as_posix() for path in paths if path.name not in _CLUTTER)
    return sorted(name for name in names if name != CHECKSUMS)


def read_checksums(folder: Path) -> dict[str, str]:
    path = folder / CHECKSUMS
    lines = path.read_text("utf-8", "replace").splitlines() if path.is_file() else []
    return {name: digest for digest, _, name in (line.partition("  ") for line in lines)}
