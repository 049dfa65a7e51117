"""Get an inventory ready for release: an id has one meaning, and a version one content.

A release is checked against every record at hand: the folder's history, the release that it
replaces, and the bundled inventory.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

import pyarrow as pa

from hwsd_builders.annotations.layout import FILE_NAME
from hwsd_builders.audit.checks import check_inventory
from hwsd_builders.audit.stability import check_stability, check_version
from hwsd_builders.build import Build, build_inventory
from hwsd_builders.ids.history import HISTORY, Released, format_history, read_history
from hwsd_builders.ids.ledger import LEDGER, RESTORE
from hwsd_builders.wordnets.recorded import wordnet_of
from hwsd_resource import locations
from hwsd_resource._io.atomic import replacing
from hwsd_resource._io.faults import Fault
from hwsd_resource.editions.laying import lay_over
from hwsd_resource.editions.reading import Wordnet
from hwsd_resource.errors import InputError
from hwsd_resource.inventory import parquet_path
from hwsd_resource.store.metadata import Metadata
from hwsd_resource.store.parquet import metadata_of, read_inventory, with_metadata

_TRIAL_MARK = "+trial."
_PARQUET = "inventory.parquet"
_FAULTS_SHOWN = 5
_RAISE_VERSION = f"raise the version in {FILE_NAME}, or build with --trial"


@dataclass(frozen=True)
class Candidate:
    """An inventory that may be released, and the files that must then record it."""

    table: pa.Table
    records: dict[Path, bytes] = field(default_factory=dict)

    def record(self, progress: Callable[[str], None]) -> None:
        """Write the ledger and the history. Call it before the release takes its place."""
        for path, content in self.records.items():
            with replacing(path) as draft:
                draft.write_bytes(content)
            progress(f"Updated {path}; keep it with the annotations.")


def candidate_from_annotations(
    folder: Path,
    wordnet: pa.Table,
    out: Path,
    *,
    edition: Wordnet | None = None,
    locked: bool = False,
    trial: bool = False,
) -> Candidate:
    """Build a folder's inventory, and check that it may be released in ``out``.

    It is then laid over an ``edition``, if one is given. With ``locked`` the ledger must not
    change. A ``trial`` has a version of its own, and is not recorded.
    """
    build = build_inventory(folder, wordnet)
    metadata = metadata_of(build.table)
    history = read_history(folder / HISTORY)
    own_history = [earlier for earlier in history if earlier.name == metadata.name]
    bundled = _namesake(Path(locations.INVENTORY), metadata)
    replaced = _namesake(out / _PARQUET, metadata)
    if build.previous_ledger is None and (own_history or bundled or replaced):
        raise InputError(
            f"{folder / LEDGER} is missing, and {metadata.name} has given out ids before; "
            f"{RESTORE}. To start its ids anew, change its name."
        )
    if locked and build.new_ledger:
        raise InputError(
            f"{folder / LEDGER} is out of date; build once without --locked, and commit it"
        )
    table = lay_over(build.table, edition) if edition else build.table
    if trial:
        return _trial(replace(build, table=table), out)

    if bundled and bundled.version == metadata.version and bundled != metadata:
        faults = check_version(read_inventory(locations.INVENTORY), build.table)
        _refuse(faults, "the bundled inventory", f"Change the name, or {_RAISE_VERSION}.")
    if replaced != metadata_of(table):  # the same metadata has the same hashes of the inputs
        _check_against_replaced(table, out)

    records = {folder / LEDGER: new_ledger} if (new_ledger := build.new_ledger) else {}
    if records or (folder / HISTORY).exists():  # a build that has no ids to record starts no file
        released = _released(build)
        if released not in history:
            _check_against_history(build, own_history, folder)
            if not locked:
                records[folder / HISTORY] = format_history([*history, released])
    return Candidate(table, records)


def candidate_from_inventory(path: Path, out: Path, edition: Wordnet | None = None) -> Candidate:
    """Read an inventory that is already built, and check that it may be released in ``out``."""
    table = read_inventory(parquet_path(path))
    table = lay_over(table, edition) if edition else table
    for code, message in check_inventory(table, edition.senses if edition else wordnet_of(table)):
        raise InputError(f"{path}: {code} {message}; `hwsd-build validate` lists all")
    _check_against_replaced(table, out)
    return Candidate(table)


def _released(build: Build) -> Released:
    metadata = build.annotations.metadata
    return Released(
        metadata.name, metadata.version, build.annotations.digest(), build.ledger.digest()
    )


def _trial(build: Build, out: Path) -> Candidate:
    metadata = metadata_of(build.table)
    replaced = _metadata_in(out / _PARQUET)
    if replaced and _TRIAL_MARK not in replaced.version:
        raise InputError(f"a trial cannot replace the release in {out}; choose another --out")
    released = _released(build)
    version = f"{metadata.version}{_TRIAL_MARK}{released.contents[:6]}{released.ledger[:4]}"
    return Candidate(with_metadata(build.table, replace(metadata, version=version)))


def _metadata_in(path: Path) -> Metadata | None:
    """None if the file is missing or damaged, which is for the destination's own check to say."""
    try:
        return metadata_of(read_inventory(path, []))
    except InputError:
        return None


def _namesake(path: Path, metadata: Metadata) -> Metadata | None:
    """The metadata in a file, if that is a release of the same inventory and no trial."""
    other = _metadata_in(path)
    is_release = other and other.name == metadata.name and _TRIAL_MARK not in other.version
    return other if is_release else None


def _check_against_replaced(table: pa.Table, out: Path) -> None:
    path = out / _PARQUET
    if _namesake(path, metadata_of(table)) is None:
        return
    try:
        replaced = read_inventory(path)
    except InputError:  # as in _metadata_in
        return
    faults = list(check_stability(replaced, table))
    advice = f"For new contents, {_RAISE_VERSION}."
    if any(code == "E111" for code, _ in faults):
        advice = f"{LEDGER} is lost, or older than that release; {RESTORE}."
    _refuse(faults, f"the release in {out}", f"{advice} If nobody has used {out}, delete it.")


def _check_against_history(build: Build, history: list[Released], folder: Path) -> None:
    version = build.annotations.metadata.version
    known_ledgers = build.ledger.as_inputs().values()
    for earlier in history:
        release = f"{earlier.name} {earlier.version}"
        if earlier.ledger not in known_ledgers:
            fault = f"{folder / LEDGER} is older than {release}, whose ids it lacks; {RESTORE}"
        elif earlier.version == version:
            fault = f"{release} has been released with other contents; {_RAISE_VERSION}"
        else:
            continue
        raise InputError(
            f"{fault}. If nobody has used that release, remove its line from {folder / HISTORY}."
        )


def _refuse(faults: Iterable[Fault], other: str, advice: str) -> None:
    if lines := [f"{code} {message}" for code, message in faults]:
        if len(lines) > _FAULTS_SHOWN:
            lines[_FAULTS_SHOWN:] = [f"... and {len(lines) - _FAULTS_SHOWN:,} more"]
        raise InputError("\n".join([f"this inventory cannot follow {other}:", *lines, advice]))
