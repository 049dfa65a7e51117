"""Regenerate the two bundled tables by which ids of other editions are read without a download.

    python -m hwsd_builders.wordnets.id_tables ili-map-pwn30.tab ili-map-pwn31.tab \\
        wordnet31.zip oewn:2024 oewn:2025 oewn:2025+
"""

import lzma
from collections.abc import Mapping, Sequence
from pathlib import Path

import click
import pyarrow as pa

from hwsd_builders.wordnets.snapshot import load_snapshot
from hwsd_resource import locations
from hwsd_resource._io.atomic import replacing
from hwsd_resource.editions.reading import Wordnet, read_wordnet
from hwsd_resource.editions.sources import find_source
from hwsd_resource.enums import Pos
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.editions import WORDNET_30, WORDNET_31
from hwsd_resource.identifiers.ili_map import ili_map_bytes
from hwsd_resource.identifiers.synsets import SynsetId, parse_offset
from hwsd_resource.store.traversal import rows


def read_cili(path: Path) -> dict[str, SynsetId]:
    """One of CILI's maps, plain or as xz: on each line an ILI and its synset."""
    content = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    found = {}
    for number, line in enumerate(content.decode().splitlines(), 1):
        ili, _, offset = line.partition("\t")
        if not (reference := parse_offset(offset.strip())):
            raise InputError(f"{path}:{number}: expected an ILI, a tab and an offset")
        found[ili] = reference.id
    return found


def one_to_one(cili: Mapping[str, SynsetId], oewn: pa.Table) -> dict[SynsetId, str]:
    """Each synset's ILI. CILI gives some of 3.1's several and others none, which OEWN has mended.

    Where OEWN does not say, the first is kept.
    """
    mended = {
        SynsetId(Pos(pos), offset): ili
        for pos, offset, ili in rows(oewn, ["pos", "offset", "ili"])
        if ili
    }
    placed = set(mended.values())
    return {id: ili for ili, id in reversed([*cili.items()]) if ili not in placed} | mended


def later_keys(editions: Sequence[Wordnet], snapshot: pa.Table) -> bytes:
    """A table of the sense keys that 3.0 lacks, with a mark under each edition that has one."""
    keys = [set(edition.senses["sense_key"].to_pylist()) for edition in editions]
    later = sorted(set().union(*keys).difference(snapshot["sense_key"].to_pylist()))
    header = ["sense_key", *(str(each.edition) for each in editions)]
    body = ([key, *("x" * (key in own) for own in keys)] for key in later)
    return "".join("\t".join(row) + "\n" for row in (header, *body)).encode()


@click.command()
@click.argument("maps", nargs=2, type=click.Path(exists=True, path_type=Path))
@click.argument("wordnets", nargs=-1, required=True)
def main(maps: tuple[Path, Path], wordnets: tuple[str, ...]) -> None:
    """MAPS are CILI's for 3.0 and 3.1, and WORDNETS the later editions, with the newest last."""
    cili_30, cili_31 = map(read_cili, maps)
    editions = [read_wordnet(find_source(wordnet)) for wordnet in wordnets]
    ilis = {
        WORDNET_30: {id: ili for ili, id in cili_30.items()},
        WORDNET_31: one_to_one(cili_31, editions[-1].senses),
    }
    contents = {
        locations.ILI_MAP: ili_map_bytes(ilis),
        locations.LATER_KEYS: later_keys(editions, load_snapshot()),
    }
    for path, content in contents.items():
        with replacing(path) as draft:
            draft.write_bytes(content)


if __name__ == "__main__":
    main()
