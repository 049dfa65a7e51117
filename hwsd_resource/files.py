"""Write a file or a folder whole or not at all."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from hwsd_resource import locations
from hwsd_resource.errors import InputError

_SIZES = "sizes.json"


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a draft path, which takes the place of ``path`` if the block succeeds."""
    target = Path(path).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{os.urandom(6).hex()}.{target.name}")
    try:
        with _naming(path):
            yield draft
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _naming(target: str | os.PathLike[str]) -> Iterator[None]:
    """A failed write, as on a full disk, names no file or only a draft."""
    try:
        yield
    except OSError as error:
        if error.errno and (not error.filename or Path(str(error.filename)).name.startswith(".")):
            raise OSError(error.errno, os.strerror(error.errno), os.fspath(target)) from error
        raise


@contextmanager
def replacing_folder(path: Path, check: Callable[[Path], None]) -> Iterator[Path]:
    """Yield an empty folder, which takes the place of ``path`` if the block succeeds.

    ``check`` raises if what is there must not be replaced. Writers take turns, and each first
    clears up after one that was killed.
    """
    from filelock import FileLock

    target = path.resolve()
    check_replaceable(path)
    target.parent.mkdir(parents=True, exist_ok=True)
    draft, previous, lock = (
        target.with_name(f".{target.name}.hwsd-{role}") for role in ("draft", "previous", "lock")
    )

    def clear_up() -> None:
        if previous.exists() and not target.exists():
            previous.rename(target)
        for leftover in (draft, previous):
            shutil.rmtree(leftover, ignore_errors=True)

    with FileLock(lock):
        clear_up()
        check(target)
        draft.mkdir()
        try:
            with _naming(path):
                yield draft
            check(target)  # the user may have added a file meanwhile
            if target.exists():
                target.rename(previous)
            draft.rename(target)
        finally:
            clear_up()


def check_replaceable(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file; name a folder")
    if Path.cwd().is_relative_to(folder.resolve()) or os.path.ismount(folder.resolve()):
        raise InputError(f"{folder} cannot be replaced while it is in use; name a folder inside it")


def require_empty(folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty; name a new folder")


def cached_folder(name: str, fill: Callable[[Path], None]) -> Path:
    """A folder in the user's cache, filled by the first process that finds it missing or cut."""
    from filelock import FileLock

    folder = Path(locations.cache_folder(), name)
    if not _is_whole(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f".{folder.name}.filling")):
            if not _is_whole(folder):
                with replacing_folder(folder, lambda _: None) as draft:
                    fill(draft)
                    files = (path for path in draft.rglob("*") if path.is_file())
                    sizes = {str(path.relative_to(draft)): path.stat().st_size for path in files}
                    (draft / _SIZES).write_text(json.dumps(sizes))
    return folder


def _is_whole(folder: Path) -> bool:
    try:
        sizes = json.loads((folder / _SIZES).read_bytes())
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError):
        return False


def sha256_of(path: str | os.PathLike[str]) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
