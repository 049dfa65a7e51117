"""Find each table's files in an annotations folder, and name any table that would not be read."""

import os
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from hwsd_builders.annotations.cells import normal_name
from hwsd_builders.annotations.layout import FILE_NAME
from hwsd_builders.ids.history import HISTORY
from hwsd_builders.ids.ledger import LEDGER
from hwsd_resource._io.faults import Faults
from hwsd_resource._io.spreadsheets import SENSE_KEY, SUFFIXES

UNREAD_FOLDERS = ("screening",)
_OTHER_TABLES = {
    *(".tab", ".psv", ".dat", ".xls", ".xlsm", ".xlsb", ".ods", ".fods", ".numbers", ".gsheet"),
    *(".gz", ".bz2", ".xz", ".zst", ".zip", ".7z", ".rar", ".tar", ".tgz"),
}
_DOCUMENTS = ("readme", "license", "licence", "changelog")
_PROSE_AND_CODE = (".md", ".rst", ".html", ".py", ".sh", ".ipynb")  # which may quote sense keys
_SNIFFED_BYTES = 2**16

Files = dict[str, list[Path]]  # by the name that they start with


class Place(NamedTuple):
    """The names that the tables in one folder may have, and what to do about another."""

    names: Collection[str]
    advice: str


def find_files(folder: Path, places: Mapping[str, Place], faults: Faults) -> dict[str, Files]:
    """The files of each place, which is a subfolder's name or "" for the folder itself.

    A table may come in parts: ana.tsv and ana.2.xlsx are both Ana's.
    """
    found = {key: {name: list[Path]() for name in place.names} for key, place in places.items()}
    all_names = [name for place in places.values() for name in place.names]
    for path in sorted(_users_files(folder)):
        subfolder = "/".join(path.relative_to(folder).parts[:-1]).lower()
        place = places.get(subfolder)
        owner = _owner(path, place.names if place else all_names)
        is_readable = path.suffix.lower() in SUFFIXES
        if not (owner or is_readable or _may_be_a_table(path)):
            continue
        if place is None:
            faults.add(path, "this folder is not read; move the file up beside its kind, or away")
        elif not is_readable:
            faults.add(path, "this format is not read; save it as .xlsx, .csv or .tsv")
        elif owner:
            found[subfolder][owner].append(path)
        else:
            faults.add(path, f"this file would not be read; {place.advice}, or move it away")
    return found


def _users_files(folder: Path) -> Iterator[Path]:
    """All files but hidden ones, editors' backups, documents, and what builds write."""

    def stop(error: OSError) -> None:
        raise error

    for parent, subfolders, names in os.walk(folder, onerror=stop, followlinks=True):
        at_top = Path(parent) == folder
        subfolders[:] = [
            name
            for name in subfolders
            if not name.startswith(".")
            and not (at_top and name in UNREAD_FOLDERS)
            and not Path(parent, name, "SHA256SUMS").exists()  # a release
        ]
        for name in names:
            path = Path(parent, name)
            is_ours = at_top and name.startswith((FILE_NAME, LEDGER, HISTORY))
            is_document = path.stem.lower() in _DOCUMENTS and path.suffix.lower() in ("", ".txt")
            if not (is_ours or is_document or name.startswith((".", "~$")) or name.endswith("~")):
                yield path


def _owner(path: Path, names: Collection[str]) -> str | None:
    """The longest name that a file's starts with, since names such as j.smith hold dots."""
    if path.suffix.lower() in _PROSE_AND_CODE:
        return None
    dotted = f"{normal_name(path.name)}."
    return max((name for name in names if dotted.startswith(f"{name}.")), key=len, default=None)


def _may_be_a_table(path: Path) -> bool:
    if {*_OTHER_TABLES, *SUFFIXES}.intersection(map(str.lower, path.suffixes)):
        return True
    if path.suffix.lower() in _PROSE_AND_CODE or not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(_SNIFFED_BYTES).replace(b"\0", b"")  # UTF-16 is then ASCII too
    return bool(SENSE_KEY.search(start.decode("ascii", "replace")))
