import multiprocessing
import os
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from hwsd_resource import (
    InputError,
    Inventory,
    NotFoundError,
    get_homonym,
    get_homonyms,
    homonym_of,
    load_table,
    locations,
    map_senses,
)
from hwsd_resource.store.parquet import METADATA_KEY, write_inventory

KEYS = ["list%2:38:01::", None, "Earth%1:17:02::", "list%2:32:00::"]
IDS = ["list.v.h.02", None, homonym_of("earth%1:17:00::").id, "list.v.h.01"]


def numbers(word, pos):
    return [[sense.number for sense in homonym.senses] for homonym in get_homonyms(word, pos)]


def test_the_papers_examples():
    assert numbers("plane", "n") == [[1], [2, 3], [4, 5]]
    assert numbers("list", "v") == [[1, 2, 5], [3, 4]]
    soil = [{sense.synset for sense in homonym.senses} for homonym in get_homonyms("soil", "n")]
    assert soil == [{"dirt.n.02"}, {"soil.n.02", "territory.n.03", "land.n.02"}]


def test_every_row_of_the_table_is_what_lookups_give(inventory):
    columns = ["homonym_id", "lemma", "form", "pos", "label", "kind", "sense_key", "sense_number"]
    columns += ["synset", "offset", "ili", "definition", "examples", "count"]
    expected = {
        (*row[:12], tuple(row[12]), row[13])
        for row in zip(*(inventory[name].to_pylist() for name in columns), strict=True)
    }
    homonyms = [homonym for lemma in Inventory().lemmas() for homonym in get_homonyms(lemma)]
    found = [(*homonym[:6], *sense) for homonym in homonyms for sense in homonym.senses]
    assert len(found) == 206_941
    assert set(found) == expected


@pytest.mark.parametrize("word", ["New York", "new_york", "  NEW   york "])
def test_lemmas_match_in_any_case_and_spacing(word):
    assert get_homonyms(word)[0].form == "New York"


@pytest.mark.parametrize("word", ["geese", "", "\ud800", "bank\t", " metadata x", "a" * 10**6])
def test_only_lemmas_match(word):
    assert get_homonyms(word) == (get_homonyms("bank") if word == "bank\t" else ())


@pytest.mark.parametrize(
    ("written", "pos"), [("NOUN", "n"), ("nns", "n"), ("VBD", "v"), ("s", "a"), ("Adverb", "r")]
)
def test_parts_of_speech(written, pos):
    assert {homonym.pos for homonym in get_homonyms("well", written)} == {pos}


def test_each_homonym_has_its_own_form():
    assert [(h.form, h.kind) for h in get_homonyms("turkey")] == [
        ("turkey", "word"),
        ("Turkey", "name"),
    ]


@pytest.mark.parametrize(
    "key",
    ["above%5:00:00:preceding(a):00", "ABOVE%5:00:00:preceding:00 ", "above%3:00:00:preceding:00"],
)
def test_keys_as_other_tools_write_them(key):
    assert homonym_of(key).senses[0].key == "above%5:00:00:preceding:00"


def test_errors_name_the_culprit():
    with pytest.raises(InputError, match="'DT'"):
        get_homonyms("bank", "DT")
    with pytest.raises(NotFoundError, match="bank%1:99:00::"):
        homonym_of("bank%1:99:00::")
    with pytest.raises(KeyError, match=r"bank\.n\.h\.99"):
        get_homonym("bank.n.h.99")
    with pytest.raises(NotFoundError, match="nonsense"):
        map_senses(pd.Series(["nonsense"], dtype="string"))
    with pytest.raises(InputError, match="homonym_of"):
        map_senses(KEYS[0])


def test_results_are_immutable_picklable_and_readable():
    homonyms = get_homonyms("list", "v")
    assert pickle.loads(pickle.dumps(homonyms)) == homonyms
    assert get_homonym("LIST.v.h.02") == homonyms[1]
    with pytest.raises(AttributeError):
        homonyms[0].label = "x"
    assert "4. tilt to one side" in str(homonyms[1])
    assert homonyms._repr_html_().count("<tr>") == 6
    assert "<script>" not in homonyms[0]._replace(label="<script>")._repr_html_()


@pytest.mark.parametrize("repeats", [1, 2000])
def test_map_senses_keeps_lists_tuples_and_arrays(repeats):
    assert map_senses(KEYS * repeats) == IDS * repeats
    assert map_senses(tuple(KEYS * repeats)) == tuple(IDS * repeats)
    assert map_senses(np.array(KEYS * repeats)).tolist() == IDS * repeats


@pytest.mark.parametrize("dtype", [object, "str", "string", "category", pd.ArrowDtype(pa.string())])
def test_map_senses_keeps_a_series(dtype):
    keys, ids = (pd.Series(v, index=[9, 9, 2, 0], name="k", dtype=dtype) for v in (KEYS, IDS))
    pd.testing.assert_series_equal(map_senses(keys), ids, check_categorical=False)
    assert map_senses(keys[:0]).empty


@pytest.mark.parametrize(
    "make",
    [
        pa.array,
        lambda values: pa.array(values, pa.large_string()),
        lambda values: pa.chunked_array([values[:2], values[2:]]),
        lambda values: pa.array(values).dictionary_encode(),
    ],
)
def test_map_senses_keeps_arrow(make):
    mapped = map_senses(make(KEYS))
    assert (type(mapped), mapped.type) == (type(make(IDS)), make(IDS).type)
    assert mapped.to_pylist() == IDS


def test_load_table_keeps_awkward_lemmas():
    table = load_table()
    assert table["sense_key"].nunique() == len(table) == 206_941
    assert {"nan", "null", "na", "none", "true", "1"} <= set(table["lemma"])


@pytest.mark.filterwarnings("ignore:.*fork")
def test_threads_and_forks():
    words = Inventory().lemmas()[::50]
    expected = list(map(get_homonyms, words))
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(get_homonyms, words)) == expected
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map(get_homonyms, words) == expected


def test_a_lookup_imports_no_heavy_library():
    code = "import sys; from hwsd_resource import *; get_homonyms('bank'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pyarrow", "pandas", "numpy", "torch"} & set(loaded)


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


def test_lookups_need_neither_a_cache_nor_pread(team, tmp_path, monkeypatch):
    write_inventory(team.build(), tmp_path / "inventory.parquet")
    monkeypatch.setenv("HWSD_CACHE", str(tmp_path / "inventory.parquet" / "impossible"))
    bank = get_homonyms("bank")
    monkeypatch.delattr(os, "pread")
    assert len(Inventory(tmp_path).get_homonyms("pike", "n")) == 4
    assert Inventory().get_homonyms("bank") == bank


def test_unreadable_inventories(team, tmp_path):
    path, table = tmp_path / "x.parquet", team.build()
    with pytest.raises(InputError, match="no inventory at"):
        Inventory(path)
    shutil.copyfile(locations.INVENTORY, path)
    os.truncate(path, 10**6)
    with pytest.raises(InputError, match="cannot read"):
        Inventory(path)
    pq.write_table(table.replace_schema_metadata({METADATA_KEY: '{"format_version": 2}'}), path)
    with pytest.raises(InputError, match=r"format version 2.*upgrade"):
        Inventory(path)


def test_lookup_command(run):
    assert "list.v.h.02" in run("hwsd", "lookup", "List", "--pos", "verb").out
    found = run("hwsd", "lookup", "list%2:38:01::", "plane.n.h.03", "soil.n", "--json").json()
    assert [h["id"] for h in found] == ["list.v.h.02", "plane.n.h.03", "soil.n.h.01", "soil.n.h.02"]


@pytest.mark.parametrize(
    ("word", "meant"),
    [("geese", "goose"), ("rivers", "river"), ("gave up", "give up"), ("recieve", "receive")],
)
def test_lookup_suggests(run, word, meant):
    assert f"did you mean {meant}" in run("hwsd", "lookup", word, status=1).err
