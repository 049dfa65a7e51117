"""Read a user's wordnet into one row per sense, whichever form it has."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from hwsd_resource import locations
from hwsd_resource._io.atomic import replacing
from hwsd_resource._io.collector import without_collector
from hwsd_resource.editions import princeton
from hwsd_resource.editions.sources import PrincetonFiles, Source, WnLexicon, find_source
from hwsd_resource.editions.stored import STORED_SCHEMA, expand
from hwsd_resource.editions.wn_database import read_lexicon
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.editions import PRINCETON, WORDNET_30, WORDNET_31, Edition
from hwsd_resource.identifiers.ili_map import ili_map
from hwsd_resource.store.traversal import synset_ids


class Wordnet(NamedTuple):
    """An edition's senses, with the snapshot's columns and in its order."""

    edition: Edition
    senses: pa.Table


@without_collector()
def read_wordnet(source: Source) -> Wordnet:
    """The edition in a lexicon of wn, or in Princeton's files."""
    if isinstance(source, PrincetonFiles):
        edition, stored = _read_files(source)
    else:
        edition, stored = _read_lexicon(source)
    return Wordnet(edition, expand(stored))


def find_edition(edition: Edition) -> Source:
    """Where an edition is: in the files from which it was last read, or else in wn."""
    with suppress(OSError, InputError):
        return find_source(Path(_last_read(edition).read_text("utf-8")))
    return find_source(edition.lexicon)


def _last_read(edition: Edition) -> Path:
    return Path(locations.cache_folder(), "editions", f"{edition.lexicon}.path".replace(":", "-"))


def _read_lexicon(source: WnLexicon) -> tuple[Edition, pa.Table]:
    source.stamp()  # raises if wn has no database at all
    return read_lexicon(source)


def _read_files(source: PrincetonFiles) -> tuple[Edition, pa.Table]:
    database = princeton.Database(Path(source.path))
    edition = Edition(PRINCETON, database.version())
    if edition not in (WORDNET_30, WORDNET_31):
        raise InputError(f"{source} holds {edition}; only the files of 3.0 and 3.1 are read")
    with database.naming_faults():
        stored = pa.Table.from_pylist(princeton.read_senses(database), STORED_SCHEMA)
    if edition == WORDNET_31:
        place = stored.schema.get_field_index("ili")
        stored = stored.set_column(place, "ili", _ilis_of_31(stored, source))
    with suppress(OSError), replacing(_last_read(edition)) as draft:
        draft.write_text(source.path, "utf-8")
    return edition, stored


def _ilis_of_31(stored: pa.Table, source: PrincetonFiles) -> pa.Array:
    """The files have no ILIs, and only 3.0's follow from the order of its synsets."""
    by_synset = {str(synset): ili for ili, synset in ili_map(WORDNET_31)}
    ilis, mapped = pa.array(by_synset.values()), pa.array(by_synset.keys())
    own = synset_ids(stored.append_column("pos", pc.replace_substring(stored["type"], "s", "a")))
    if not pc.all(pc.is_in(mapped, own)).as_py():
        raise InputError(f"{source} does not have the offsets of Princeton's {WORDNET_31}")
    return ilis.take(pc.index_in(own, mapped))
