import os
import pickle

import pyarrow as pa
import pytest

from hwsd_resource import (
    InputError,
    Inventory,
    get_homonyms,
)
from hwsd_resource.store.parquet import write_inventory
from hwsd_resource.store.traversal import rows


def test_a_stale_or_cut_index_is_never_used(team, tmp_path, monkeypatch):
    monkeypatch.setenv("HWSD_CACHE", str(tmp_path / "cache"))
    path = tmp_path / "inventory.parquet"
    write_inventory(team.build(), path)
    first = Inventory(tmp_path)
    assert first.get_homonym("list.v.h.01").label == "enumerate"
    assert pickle.loads(pickle.dumps(first)).get_homonyms("pike") == first.get_homonyms("pike")

    team.replace("dictionary.tsv", "enumerate", "itemise")
    write_inventory(team.build(), path)
    assert Inventory(path).get_homonym("list.v.h.01").label == "itemise"
    with pytest.raises(InputError, match="has changed"):
        first.load_table()
    for index in (tmp_path / "cache").glob("*.index"):
        os.truncate(index, index.stat().st_size - 100)
    assert len(Inventory(path).get_homonyms("pike", "n")) == 4


def test_lookups_need_no_cache(team, tmp_path, monkeypatch):
    write_inventory(team.build(), tmp_path / "inventory.parquet")
    monkeypatch.setenv("HWSD_CACHE", str(tmp_path / "inventory.parquet" / "impossible"))
    bank = get_homonyms("bank")
    assert len(Inventory(tmp_path).get_homonyms("pike", "n")) == 4
    assert Inventory().get_homonyms("bank") == bank


@pytest.mark.parametrize("folder", ["a b", "100%25", "what?", "#1", "é"])
def test_a_cache_folder_of_any_name(team, tmp_path, monkeypatch, folder):
    monkeypatch.setenv("HWSD_CACHE", str(tmp_path / folder))
    write_inventory(team.build(), tmp_path / "inventory.parquet")
    expected = Inventory(tmp_path).get_homonyms("pike")
    monkeypatch.delattr("hwsd_resource.store.index_writer.index_bytes")
    assert Inventory(tmp_path).get_homonyms("pike") == expected != ()


def test_synsets_that_share_an_ili_keep_their_own_definitions(team, tmp_path):
    table = team.build()
    place = table.column_names.index("ili")
    write_inventory(table.set_column(place, "ili", pa.repeat("in", len(table))), tmp_path / "x")
    opened = Inventory(tmp_path / "x")
    found = [s for lemma in opened.lemmas() for h in opened.get_homonyms(lemma) for s in h.senses]
    expected = dict(rows(table, ["sense_key", "definition"]))
    assert {sense.key: sense.definition for sense in found} == expected
