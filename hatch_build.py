"""Derive the lookup index from the canonical Parquet whenever the package is built."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class IndexHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path[:0] = [self.root, str(Path(self.root, "resource"))]
        from hwsd_resource import locations
        from hwsd_resource._io.atomic import replacing
        from hwsd_resource.store.index_writer import index_bytes

        with replacing(locations.INDEX) as draft:
            draft.write_bytes(index_bytes(locations.INVENTORY))
        build_data["artifacts"].append("/resource/hwsd_data/inventory.index")
