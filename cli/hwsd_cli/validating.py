"""Join the builders' checks of an inventory and the exports' checks of a release."""

from collections.abc import Iterator
from pathlib import Path

from hwsd_builders.audit.checks import check_inventory
from hwsd_builders.audit.stability import check_stability
from hwsd_builders.wordnets.recorded import wordnet_of
from hwsd_cli.printing import progress
from hwsd_evaluation.experiments.checks import CheckReport
from hwsd_exports.checks import check_contents, check_files
from hwsd_exports.manifest import CHECKSUMS
from hwsd_resource._io.faults import Fault
from hwsd_resource.editions.laying import lay_over
from hwsd_resource.editions.reading import read_wordnet
from hwsd_resource.editions.sources import find_source
from hwsd_resource.errors import InputError
from hwsd_resource.inventory import parquet_path
from hwsd_resource.store.parquet import metadata_of, read_inventory


def check_data(path: Path | None, previous: Path | None, wordnet: str | None = None) -> CheckReport:
    """The faults of an inventory or a release, and of its ids against a previous one."""
    return CheckReport(path, list(_faults(path, previous, wordnet)))


def _faults(path: Path | None, previous: Path | None, wordnet: str | None) -> Iterator[Fault]:
    release = path if path and path.is_dir() else None
    if not (release and (release / CHECKSUMS).exists()):
        parquet_path(path)  # a wrong path is a mistake, not a fault of the data
    older = read_inventory(parquet_path(previous)) if previous else None
    if release:
        yield from check_files(release)
    try:
        table = read_inventory(parquet_path(path))
    except InputError as error:
        yield "E100", str(error)
        return
    edition = None if wordnet is None else read_wordnet(find_source(wordnet))
    if edition and str(edition.edition) == metadata_of(table).edition:
        yield from check_inventory(table, edition.senses)
    else:
        yield from (faults := list(check_inventory(table, wordnet_of(table))))
        if edition and not faults:
            yield from check_inventory(lay_over(table, edition), edition.senses)
    if older is not None:
        yield from check_stability(older, table)
    if release:
        progress("Reading every export back")
        yield from check_contents(table, release)
