"""Write a release folder, and put it in place only when it is whole."""

import shutil
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from hwsd_exports.formats.registry import FORMATS
from hwsd_exports.manifest import (
    CHECKSUMS,
    added_files,
    edited_files,
    files_in,
    is_release,
    own_checksums,
    write_checksums,
)
from hwsd_exports.view import View
from hwsd_resource._io.atomic import check_replaceable, replacing_folder, sha256_of
from hwsd_resource._io.collector import without_collector
from hwsd_resource.errors import InputError

_WRITERS = 3  # their work is Arrow's, zlib's and hashlib's, which all leave the GIL


def check_destination(out: Path, force: bool = False) -> None:
    """Raise unless ``out`` is new, empty or an untouched release. ``force`` allows any folder."""
    check_replaceable(out)
    if force:
        return
    _refuse_added_files(out)
    if edited := edited_files(out):
        more = f" (and {len(edited) - 1:,} more)" if len(edited) > 1 else ""
        raise InputError(
            f"{out / edited[0]}{more} has been edited since `release` wrote it; "
            "choose another --out, or add --force to replace it"
        )


def write_release(
    view: View, out: Path, before_swap: Callable[[], None], force: bool = False
) -> None:
    """Write every format to the folder ``out``. ``before_swap`` runs once they are all drafted.

    ``force`` replaces the files that have a release's names, whoever wrote them. It deletes no
    other file.
    """
    check_replaceable(out)
    if force and any(added_files(out)):
        # Swapping the folder would take the user's files with it.
        with tempfile.TemporaryDirectory(prefix=".hwsd-draft-", dir=out) as scratch:
            _write_formats(view, Path(scratch))
            _refuse_folders_in_the_way(Path(scratch), out)
            before_swap()
            _move_files(Path(scratch), out)
    else:
        with replacing_folder(out, _refuse_added_files if force else check_destination) as draft:
            _write_formats(view, draft)
            before_swap()


def _refuse_added_files(out: Path) -> None:
    if added := next(added_files(out), None):
        fault = (
            f"holds {added}, which is not part of the release"
            if is_release(out)
            else "is not empty and is not a release"
        )
        raise InputError(
            f"{out} {fault}; choose another --out, or add --force, which replaces the files that "
            "have a release's names and keeps the rest"
        )


def _write_formats(view: View, draft: Path) -> None:
    def write_and_hash(name: str) -> dict[str, str]:
        FORMATS[name].write(view, draft / name)
        folder = FORMATS[name].folder
        inside = [f"{folder}/{file}" for file in files_in(draft / folder)] if folder else []
        files = inside if folder == name else [name, *inside]
        return {file: sha256_of(draft / file) for file in files}

    with without_collector(), ThreadPoolExecutor(_WRITERS) as pool:
        written = list(pool.map(write_and_hash, FORMATS))
    write_checksums(draft, {file: digest for part in written for file, digest in part.items()})


def _refuse_folders_in_the_way(draft: Path, out: Path) -> None:
    """A file can be replaced, but not a folder, nor what a link to a folder leads to."""
    for new in sorted(draft.rglob("*")):
        old = out / new.relative_to(draft)
        is_folder = old.is_dir() and not old.is_symlink()
        if (old.exists() or old.is_symlink()) and is_folder != new.is_dir():
            needed = "folder" if new.is_dir() else "file"
            raise InputError(f"{old} is in the way of the release's {needed} of that name; move it")


def _move_files(draft: Path, out: Path) -> None:
    """File by file, with the checksums last, so that a release that is cut short fails them."""
    names = files_in(draft)
    for outdated in own_checksums(out).keys() - {*names, *edited_files(out)}:
        (out / outdated).unlink(missing_ok=True)
    for name in (*names, CHECKSUMS):
        (out / name).parent.mkdir(exist_ok=True)
        if (out / name).is_file():
            shutil.copymode(out / name, draft / name)
        (draft / name).replace(out / name)
