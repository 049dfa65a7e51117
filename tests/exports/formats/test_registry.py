"""What all the formats do with inventories of other shapes."""

import gzip
import json

import pandas as pd
import pyarrow as pa
import pytest

from conftest import STORED
from hwsd_exports.checks import check_contents
from hwsd_exports.json_text import json_values
from hwsd_exports.release import write_release
from hwsd_exports.view import View
from hwsd_resource.store import columns
from hwsd_resource.store.columns import Column, Scope, Type
from hwsd_resource.store.parquet import metadata_of, read_inventory

MAP = "inventory.cluster2fine_map.json"


@pytest.fixture
def table():
    return read_inventory(STORED / "inventory.parquet")


def released(table, folder):
    write_release(View(table), folder / "out", lambda: None)
    return folder / "out"


def with_column(table, name, values):
    return table.set_column(table.column_names.index(name), name, pa.array(values, pa.string()))


def test_the_cluster_map_has_no_key_that_the_papers_data_would_find(table, tmp_path):
    out, name = released(table, tmp_path), metadata_of(table).name
    clusters = json.loads((out / MAP).read_bytes())
    assert set(clusters) == {f"{name}:{each}" for each in table["homonym_id"].to_pylist()}
    assert [synset for synset, _ in clusters[f"{name}:list.v.h.02"]] == ["list.v.03", "list.v.04"]
    assert not list(check_contents(table, out))

    earlier = {key.removeprefix(f"{name}:"): synsets for key, synsets in clusters.items()}
    (out / MAP).write_text(json.dumps(earlier))
    assert not list(check_contents(table, out))


def test_an_imported_map_has_the_published_ids_that_have_one_meaning(table, tmp_path):
    published = {"list.v.h.02": "lean.v.h.01", "list.v.h.01": "x.h.01", "pike.n.h.01": "x.h.01"}
    table = with_column(table, "published_id", map(published.get, table["homonym_id"].to_pylist()))
    out = released(table, tmp_path)
    clusters = json.loads((out / MAP).read_bytes())
    assert [key for key in clusters if ":" not in key] == ["lean.v.h.01"]
    assert [synset for synset, _ in clusters["lean.v.h.01"]] == ["list.v.03", "list.v.04"]
    assert not list(check_contents(table, out))


@pytest.mark.parametrize(("ili", "linked"), [("in", False), ("", False), ("i1", True)])
def test_synsets_that_share_an_ili_stay_apart(table, tmp_path, ili, linked):
    out = released(with_column(table, "ili", [ili] * len(table)), tmp_path)
    synsets = len(set(table["synset"].to_pylist()))
    assert gzip.decompress((out / "inventory.xml.gz").read_bytes()).count(b"<Synset ") == synsets
    triples = gzip.decompress((out / "inventory.nt.gz").read_bytes())
    assert triples.count(b"core#definition>") == synsets
    assert triples.count(b"wn#ili> <") == (synsets if linked else 0)


@pytest.mark.parametrize("scope", Scope)
def test_a_new_column_needs_only_its_declaration(table, tmp_path, monkeypatch, scope):
    new = Column("origin", scope, Type.TEXT, "where it came from", nullable=True, since=99)
    monkeypatch.setattr(columns, "_DECLARED", (new, *columns._DECLARED))
    monkeypatch.setitem(columns.COLUMNS, new.name, new)
    origins = ["Latin" if lemma == "pike" else None for lemma in table["lemma"].to_pylist()]
    table = table.append_column("origin", pa.array(origins))
    out = released(table, tmp_path)
    assert not list(check_contents(table, out))
    frame = pd.read_csv(out / "inventory.tsv", sep="\t")
    assert set(frame.loc[frame["origin"] == "Latin", "lemma"]) == {"pike"}
    assert "where it came from" in (out / "datapackage.json").read_text()
    homonyms = json.loads((out / "inventory.json").read_bytes())["homonyms"]
    pike = next(homonym for homonym in homonyms if homonym["lemma"] == "pike")
    senses = pike.pop("senses")
    record = senses[0] if scope in (Scope.SENSE, Scope.SYNSET) else pike
    assert record.popitem() == ("origin", "Latin")


def test_json_of_columns_reads_back():
    values = [[{"text": "".join(map(chr, range(200))) + "\\n", "n": 1}], None, []]
    values.append([{"text": None, "n": None}])
    assert list(map(json.loads, json_values(pa.array(values)).to_pylist())) == values
    assert list(map(json.loads, json_values(pa.array(values)[1:]).to_pylist())) == values[1:]
