"""A release's list of checksums, and how the folder has come to differ from it."""

import time
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path

from hwsd_exports.browser import page
from hwsd_exports.formats.registry import FORMATS
from hwsd_exports.rdf.vocabulary import example_queries
from hwsd_resource._io.atomic import sha256_of

CHECKSUMS = "SHA256SUMS"
_CLUTTER = (".DS_Store", "Thumbs.db", "desktop.ini")  # left by file managers
_CLOCK_TICK_NS = 2 * 10**9  # of the coarsest file systems
_OWN_FOLDERS = {format.folder for format in FORMATS.values() if format.folder}
_OWN_FILES = {*FORMATS, *(f"queries/{path.name}" for path in example_queries().values())}


def files_in(folder: Path) -> list[str]:
    """The sorted relative names of the files under a folder, less clutter and the checksums."""
    names = (name for name in _leaves(folder) if not name.endswith("/"))
    return sorted(name for name in names if name != CHECKSUMS)


def _leaves(folder: Path) -> Iterator[str]:
    """The relative names of files and links, and of empty folders, which end in a slash."""
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if path.is_dir() and not path.is_symlink():
            if not any(path.iterdir()):
                yield f"{name}/"
        elif path.name not in _CLUTTER:
            yield name


def write_checksums(folder: Path, digests: Mapping[str, str]) -> None:
    """List the hashes of a folder's files, given by name, as ``sha256sum`` does."""
    (folder / CHECKSUMS).write_bytes(_as_listing(digests))


def _as_listing(digests: Mapping[str, str]) -> bytes:
    return "".join(f"{digests[name]}  {name}\n" for name in sorted(digests)).encode()


def read_checksums(folder: Path) -> dict[str, str]:
    """The hashes that a folder lists, by file name; none if it has no list."""
    path = folder / CHECKSUMS
    lines = path.read_text("utf-8", "replace").splitlines() if path.is_file() else []
    return {name: digest for digest, _, name in (line.partition("  ") for line in lines)}


def is_release(folder: Path) -> bool:
    """Whether a folder's checksums are a release's, and not some other program's."""
    return read_checksums(folder).keys() >= {"inventory.parquet", "statistics.json"}


def own_checksums(folder: Path) -> dict[str, str]:
    """The listed hashes of the files that a release writes, since users may list theirs too."""
    listed = read_checksums(folder) if is_release(folder) else {}
    return {
        name: digest
        for name, digest in listed.items()
        if name in _OWN_FILES or page.FILE_NAME.fullmatch(name)
    }


def added_files(folder: Path) -> Iterator[str]:
    """The names of the files and empty folders under a folder that no release wrote."""
    own = set(own_checksums(folder))
    if own:
        own |= {CHECKSUMS, *(f"{name}/" for name in _OWN_FOLDERS)}
    return (name for name in _leaves(folder) if name not in own)


def edited_files(folder: Path) -> list[str]:
    """The names of a release's files that are there, but no longer as they were written."""
    listed = own_checksums(folder)
    edited = [name for name, digest in listed.items() if _is_edited(folder / name, digest)]
    if listed and (folder / CHECKSUMS).read_bytes() != _as_listing(listed):
        edited.append(CHECKSUMS)
    return edited


def _is_edited(path: Path, digest: str) -> bool:
    if path.is_symlink() or not path.is_file():
        return path.is_symlink() or path.exists()
    status = path.stat()
    changed = max(status.st_mtime_ns, status.st_ctime_ns)
    if time.time_ns() - changed < _CLOCK_TICK_NS:  # a further edit might leave the times alone
        return sha256_of(path) != digest
    return _remembered_hash(path.resolve(), (status.st_ino, status.st_size, changed)) != digest


@lru_cache(maxsize=1024)
def _remembered_hash(path: Path, stamp: tuple[int, ...]) -> str:
    """One command checks the old release three times, and need read it only once."""
    return sha256_of(path)
