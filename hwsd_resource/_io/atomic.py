"""Write a file or a folder whole or not at all."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from hwsd_resource.errors import InputError


def is_stream(path: str | os.PathLike[str]) -> bool:
    """Whether a path is a pipe, a device or an open descriptor, which is written to as it is."""
    is_descriptor = os.path.abspath(path).startswith(("/dev/std", "/dev/fd/", "/proc/self/fd/"))
    return is_descriptor or (
        os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    )


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a draft path, which takes the place and the mode of ``path`` if the block succeeds."""
    if is_stream(path):
        with tempfile.TemporaryDirectory() as scratch:
            yield (draft := Path(scratch, Path(path).name))
            with draft.open("rb") as source, open(path, "ab") as stream:
                shutil.copyfileobj(source, stream)
        return
    target = Path(path).resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{os.urandom(6).hex()}.{target.name}")
    try:
        with _naming(path):
            yield draft
            _keep_modes(target, draft)
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _keep_modes(target: Path, draft: Path) -> None:
    """Give a draft, and whatever is in it, the permissions of what it replaces."""
    for new in (*draft.rglob("*"), draft):
        if (old := target / new.relative_to(draft)).exists() and old.is_dir() == new.is_dir():
            shutil.copymode(old, new)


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
            _keep_modes(target, draft)
            if target.exists():
                target.rename(previous)
            draft.rename(target)
        finally:
            clear_up()


def check_replaceable(folder: Path) -> None:
    """Raise if a folder cannot be swapped for another: it is a file, or it is in use."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file; name a folder")
    if Path.cwd().is_relative_to(folder.resolve()) or os.path.ismount(folder.resolve()):
        raise InputError(f"{folder} cannot be replaced while it is in use; name a folder inside it")


def require_empty(folder: Path) -> None:
    """Raise if a folder exists and holds anything."""
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty; name a new folder")


def sha256_of(path: str | os.PathLike[str]) -> str:
    """A file's hash, in hexadecimal."""
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
