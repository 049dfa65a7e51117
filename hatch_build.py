"""Whenever the package is built, derive the lookup index, and what stands for the snapshot."""

import sys
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class IndexHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path[:0] = [self.root, str(Path(self.root, "resource"))]
        from hwsd_resource import locations
        from hwsd_resource._io.atomic import replacing
        from hwsd_resource.editions.stored import expand
        from hwsd_resource.store.index_writer import index_bytes

        with replacing(locations.INDEX) as draft:
            draft.write_bytes(index_bytes(locations.INVENTORY))
        wordnet = expand(pq.ParquetFile(Path(locations.SNAPSHOT, "senses.parquet")).read())
        pq.write_table(wordnet.select(["instance"]), locations.INSTANCES)
        build_data["artifacts"] += ["inventory.index", "instances.parquet"]
