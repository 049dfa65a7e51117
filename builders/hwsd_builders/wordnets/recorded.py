"""The wordnet that an inventory says it is laid over."""

import pyarrow as pa

from hwsd_builders.wordnets.snapshot import load_snapshot
from hwsd_resource.editions.reading import find_edition, read_wordnet
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.editions import WORDNET_30, Edition
from hwsd_resource.store.parquet import metadata_of


def wordnet_of(inventory: pa.Table) -> pa.Table:
    """The senses of its edition: the snapshot's for WordNet 3.0, and otherwise the user's."""
    edition = Edition.parse(metadata_of(inventory).edition)
    if edition == WORDNET_30:
        return load_snapshot()
    try:
        found = read_wordnet(find_edition(edition))
        if found.edition != edition:
            raise InputError(f"its files now hold {found.edition}")
    except InputError as error:
        raise InputError(
            f"the inventory is laid over {edition}, but {error}, or name a copy with --wordnet"
        ) from error
    return found.senses
