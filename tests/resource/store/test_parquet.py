import os
import shutil

import pyarrow.parquet as pq
import pytest

from hwsd_resource import (
    InputError,
    Inventory,
    locations,
)
from hwsd_resource.store.parquet import METADATA_KEY


def test_unreadable_inventories(team, tmp_path):
    path, table = tmp_path / "x.parquet", team.build()
    with pytest.raises(InputError, match="no inventory at"):
        Inventory(path)
    shutil.copyfile(locations.INVENTORY, path)
    os.truncate(path, 10**6)
    with pytest.raises(InputError, match="cannot read"):
        Inventory(path)
    pq.write_table(table.replace_schema_metadata({METADATA_KEY: '{"format_version": 99}'}), path)
    with pytest.raises(InputError, match=r"format version 99.*upgrade"):
        Inventory(path)
