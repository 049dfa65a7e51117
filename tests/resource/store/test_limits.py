"""Input beyond a stated limit gets one message. The limits are lowered to meet small files."""

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from conftest import STORED
from hwsd_resource import InputError
from hwsd_resource.store import parquet
from limits import LIMIT


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def repetitive_inventory():
    """One stored label of 2 kB in each of 10,000 rows."""
    table = pq.read_table(STORED / "inventory.parquet").take([0] * 10_000)
    labels = pa.DictionaryArray.from_arrays([0] * len(table), ["x" * 2000])
    table = table.set_column(table.column_names.index("label"), "label", labels)
    with pq.ParquetWriter("a.parquet", table.schema, store_schema=False) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata(table.schema.metadata)
    return "a.parquet"


def test_an_inventory_that_grows_as_it_is_read(monkeypatch):
    monkeypatch.setattr(parquet, "MAX_BYTES", 2**22)
    path = repetitive_inventory()
    assert pq.read_metadata(path).row_group(0).total_byte_size < parquet.MAX_BYTES
    with pytest.raises(InputError, match=LIMIT):
        parquet.read_inventory(path)
