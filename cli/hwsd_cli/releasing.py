"""A release joins the builders and the exports, which do not import each other."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hwsd_builders.release import Candidate, candidate_from_annotations, candidate_from_inventory
from hwsd_builders.wordnets.snapshot import load_snapshot
from hwsd_cli.printing import progress
from hwsd_exports.release import check_destination, write_release
from hwsd_exports.view import View
from hwsd_resource._io.reports import Report
from hwsd_resource.editions.reading import Wordnet, read_wordnet
from hwsd_resource.editions.sources import find_source
from hwsd_resource.identifiers.editions import WORDNET_30
from hwsd_resource.store.metadata import Metadata


@dataclass(frozen=True)
class WrittenRelease(Report):
    """A release's folder, what it is called, and its statistics."""

    out: Path
    metadata: Metadata
    statistics: Report

    def as_json(self) -> Any:
        """The statistics alone."""
        return self.statistics.as_json()

    def __str__(self) -> str:
        about = self.metadata
        over = "" if about.edition == str(WORDNET_30) else f" for {about.edition}"
        written = f"Wrote {about.name} {about.version} ({about.labelling}){over} to {self.out}."
        return f"{written}\n\n{self.statistics}"


def release_annotations(
    folder: Path,
    out: Path,
    wordnet: str | None = None,
    locked: bool = False,
    trial: bool = False,
    force: bool = False,
) -> WrittenRelease:
    """Build a folder's inventory, and release it for WordNet 3.0 or another ``wordnet``."""
    check_destination(out, force)
    edition = _read(wordnet)
    progress(f"Building from {folder}")
    candidate = candidate_from_annotations(
        folder, load_snapshot(), out, edition=edition, locked=locked, trial=trial
    )
    return _write(candidate, out, force)


def release_inventory(
    path: Path, out: Path, force: bool = False, wordnet: str | None = None
) -> WrittenRelease:
    """Release an inventory that is already built."""
    check_destination(out, force)
    return _write(candidate_from_inventory(path, out, _read(wordnet)), out, force)


def _read(wordnet: str | None) -> Wordnet | None:
    if wordnet is None:
        return None
    progress(f"Reading {wordnet}")
    return read_wordnet(find_source(wordnet))


def _write(candidate: Candidate, out: Path, force: bool) -> WrittenRelease:
    view = View(candidate.table)
    progress(f"Writing {out}")
    write_release(view, out, lambda: candidate.record(progress), force)
    return WrittenRelease(out, view.metadata, view.statistics)
