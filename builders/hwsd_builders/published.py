"""Import the resource of Proietti et al. (2024), ``wn_homonyms.pkl``, as an inventory."""

import io
import pickle
import pickletools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from hwsd_builders.annotations.settings import DEFAULT_BASE_IRI
from hwsd_builders.build import inventory_table
from hwsd_builders.ids.assignment import assign_ids
from hwsd_builders.wordnets.snapshot import load_snapshot
from hwsd_resource._io.atomic import is_stream, sha256_of
from hwsd_resource._io.collector import without_collector
from hwsd_resource._io.faults import Faults, check_size
from hwsd_resource._io.outputs import Outputs
from hwsd_resource._io.reports import Report
from hwsd_resource.enums import Provenance
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import Lexicon
from hwsd_resource.store.metadata import Metadata
from hwsd_resource.store.parquet import write_inventory
from hwsd_resource.store.traversal import rows

MAX_BYTES = 128 * 2**20
NAME = "proietti2024"
LICENCE = "CC-BY-NC-SA-4.0"
CREDIT = (
    "Lorenzo Proietti, Stefano Perrella, Simone Tedeschi, Giulia Vulpis, Leonardo Lavalle, Andrea "
    "Sanchietti, Andrea Ferrari and Roberto Navigli, Analyzing Homonymy Disambiguation "
    "Capabilities of Pretrained Language Models (2024)"
)
_SHAPE = '{"list.v": {id: [(synset name, definition), ...]}}'
_NAMING_OPCODES = {"GLOBAL", "STACK_GLOBAL", "INST", "EXT1", "EXT2", "EXT4", "PERSID", "BINPERSID"}


@dataclass(frozen=True)
class Imported:
    """The paper's resource as an inventory, and how much of WordNet its file covered."""

    table: pa.Table
    entries: int
    missing_entries: int  # they fall under U1
    missing_senses: int  # of entries that the file has; each is its own homonym, under U2


@dataclass(frozen=True)
class ImportReport(Report):
    """Where an import was written, under which licence, and the counts of ``Imported``."""

    out: str
    licence: str
    entries: int
    missing_entries: int
    missing_senses: int

    def __str__(self) -> str:
        lines = [
            f"Wrote {self.out}, under {self.licence} (non-commercial), "
            f"from {self.entries:,} entries.",
            f"{self.missing_entries:,} entries that the file lacks fall under U1: "
            "one homonym each.",
        ]
        if self.missing_senses:
            lines.append(
                f"{self.missing_senses:,} senses that its entries lack each stand alone (U2)."
            )
        return "\n".join(lines)


def import_file(path: Path, out: Path | None = None, force: bool = False) -> ImportReport:
    """Write the paper's pickle as an inventory: to ``out``, or under its name in this folder."""
    out = out or Path(f"{path.stem}.parquet")
    if out.suffix.lower() != ".parquet" and not is_stream(out):
        raise InputError(f"{out} must end in .parquet")
    outputs = Outputs("hwsd-build import", force)
    outputs.check(out)
    imported = import_published(path, load_snapshot())
    with outputs.writing(out) as draft:
        write_inventory(imported.table, draft)
    return ImportReport(
        str(out), LICENCE, imported.entries, imported.missing_entries, imported.missing_senses
    )


class _PlainUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        raise pickle.UnpicklingError(f"it names {module}.{name}")


def load_plain(path: Path) -> Any:
    """Unpickle dicts, lists, tuples and strings. Nothing is ever imported or called."""
    check_size(path.stat().st_size, MAX_BYTES, path, "a pickle")
    data = path.read_bytes()
    try:
        for opcode, argument, _ in pickletools.genops(data):
            if opcode.name in _NAMING_OPCODES:
                raise pickle.UnpicklingError("it names a class or a function")
            # The unpickler allocates a table as large as the index that it is given.
            if opcode.name.endswith("PUT") and int(argument or 0) > len(data):
                raise pickle.UnpicklingError("it has an impossible reference")
        return _PlainUnpickler(io.BytesIO(data)).load()
    except Exception as error:  # pickle documents no closed list of errors
        raise InputError(f"{path} is refused, as it is not plain pickled data: {error}") from error


@without_collector()
def import_published(path: Path, wordnet: pa.Table) -> Imported:
    """The inventory that the paper's pickle gives a wordnet's senses."""
    lexicon = Lexicon(wordnet)
    published_ids = _published_ids(path, lexicon)
    senses = lexicon.senses.assign(headword=None, kind=None, label=None)
    senses["published_id"] = senses["sense_key"].map(published_ids).astype(object)
    listed = senses["published_id"].notna()
    entry_listed = listed.groupby(senses["entry"]).transform("any")
    senses["provenance"] = (
        pd.Series(Provenance.IMPORTED.value, senses.index)
        .where(listed, Provenance.U2.value)
        .where(entry_listed, Provenance.U1.value)
    )
    senses["cluster"] = (
        senses["published_id"].fillna(senses["sense_key"]).where(entry_listed, "entry")
    )

    digest = sha256_of(path)
    metadata = Metadata(
        name=NAME,
        version=digest[:8],
        licence=LICENCE,
        credit=CREDIT,
        base_iri=DEFAULT_BASE_IRI,
        labelling="labelled by the paper's three linguists",
        inputs={"wn_homonyms.pkl": digest},
    )
    senses, _ = assign_ids(senses, None, metadata.version)
    no_votes = pd.DataFrame(columns=["sense_key", "annotator", "headword"], dtype=str)
    return Imported(
        inventory_table(senses, wordnet, metadata, no_votes),
        senses.loc[entry_listed, "entry"].nunique(),
        senses.loc[~entry_listed, "entry"].nunique(),
        int((entry_listed & ~listed).sum()),
    )


def _published_ids(path: Path, lexicon: Lexicon) -> dict[str, str]:
    columns = rows(lexicon.table, ["lemma", "pos", "synset", "sense_key"])
    keys = {(Entry.of(lemma, pos), synset): key for lemma, pos, synset, key in columns}
    entries = load_plain(path)
    if not (isinstance(entries, dict) and entries):
        raise InputError(f"{path} does not hold a dictionary like {_SHAPE}")

    found: dict[str, str] = {}
    faults = Faults()
    for name, homonyms in entries.items():
        try:
            if not (isinstance(name, str) and isinstance(homonyms, dict)):
                raise InputError(f"an entry is not shaped like {_SHAPE}")
            entry = Entry.parse(name)
            if entry is None or entry not in lexicon.keys_by_entry:
                raise InputError(f"WordNet 3.0 has no entry {name!r}")
            for published_id, members in homonyms.items():
                for synset in _synset_names(name, published_id, members):
                    if (key := keys.get((entry, synset))) is None:
                        raise InputError(f"{name} has no synset {synset!r} in WordNet 3.0")
                    if key in found:
                        raise InputError(f"{name} lists {synset} twice")
                    found[key] = published_id
        except InputError as error:
            faults.add(path, error)
    faults.raise_any()
    return found


def _synset_names(entry: str, published_id: object, members: object) -> Iterator[str]:
    if not (isinstance(published_id, str) and isinstance(members, list | tuple) and members):
        raise InputError(f"{entry} is not shaped like {_SHAPE}")
    for member in members:
        if not (isinstance(member, list | tuple) and member and isinstance(member[0], str)):
            raise InputError(f"{entry} is not shaped like {_SHAPE}")
        yield member[0]
