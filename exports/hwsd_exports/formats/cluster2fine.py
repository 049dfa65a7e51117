"""The published resource's shape: ``{homonym id: [[synset name, definition], ...]}``."""

from collections.abc import Iterator
from pathlib import Path

import orjson
import pyarrow as pa

from hwsd_exports.view import View
from hwsd_resource.store.traversal import rows


def write(view: View, path: Path) -> None:
    clusters: dict[str, list[tuple[str, str]]] = {}
    for name, synset, definition in rows(view.table, ["homonym_id", "synset", "definition"]):
        clusters.setdefault(name, []).append((synset, definition))
    path.write_bytes(orjson.dumps(clusters, option=orjson.OPT_APPEND_NEWLINE))


def read_pairs(inventory: pa.Table, path: Path) -> Iterator[tuple[str, ...]]:
    keys = {row[:2]: row[2] for row in rows(inventory, ["lemma", "synset", "sense_key"])}
    for name, synsets in orjson.loads(path.read_bytes()).items():
        for synset, _ in synsets:
            yield keys.get((name.rsplit(".", 3)[0], synset), synset), name
