"""Families and pronunciations in each export, and inventories that have neither."""

import gzip
import json

import pandas as pd
import pytest
import rdflib

from conftest import STORED
from hwsd_exports import to_graph
from hwsd_exports.checks import check_contents
from hwsd_exports.rdf.vocabulary import PREFIXES
from hwsd_exports.release import write_release
from hwsd_exports.statistics import statistics
from hwsd_exports.view import View
from hwsd_resource import Inventory
from hwsd_resource.store.parquet import read_inventory

LOW = "=low & <deep>"
CARRIERS = ["inventory.html", "inventory.json", "inventory.nt.gz", "inventory.tsv"]
CARRIERS += ["inventory.ttl.gz", "inventory.xml.gz"]


def graph_of(release):
    return rdflib.Graph().parse(data=gzip.decompress((release / "inventory.ttl.gz").read_bytes()))


def select(graph, query):
    return [tuple(term.toPython() for term in row) for row in graph.query(query, initNs=PREFIXES)]


def test_json_and_tsv(linked_release):
    homonyms = json.loads((linked_release / "inventory.json").read_bytes())["homonyms"]
    said = {
        h["id"]: (h["family"], h["family_label"], h["share"], h["pronunciation"]) for h in homonyms
    }
    assert said["bass.a.h.01"] == ("bass.f.01", LOW, 0.3, "beɪs")
    assert said["nan.n.h.01"] == ("nan.f.01", None, 1, None)
    assert said["list.v.h.02"][2] is None
    frame = pd.read_csv(linked_release / "inventory.tsv", sep="\t", dtype=str, na_filter=False)
    cells = frame.set_index("homonym_id")[["family_id", "family_label", "share", "pronunciation"]]
    assert list(cells.loc["bass.a.h.01"]) == ["bass.f.01", f"'{LOW}", "0.3", "beɪs"]
    assert set(cells.loc["list.v.h.02", "share"]) == {""}


def test_the_example_query(linked_release, run):
    answer = run(
        "hwsd", "sparql", "families-of-word", "--inventory", linked_release, "--format", "csv"
    )
    assert answer.out.splitlines()[1:] == [
        "bass.f.02,the fish,0.7,bass.n.h.02,bæs",
        f"bass.f.01,'{LOW},0.3,bass.a.h.01,beɪs",
        f"bass.f.01,'{LOW},0.3,bass.n.h.01,beɪs",
    ]


def test_the_rdf_has_the_families_that_lookups_give(linked_release, small_wordnet):
    graph, inventory = graph_of(linked_release), Inventory(linked_release)
    lemmas = small_wordnet["lemma"].unique().to_pylist()
    families = [family for lemma in lemmas for family in inventory.get_families(lemma)]
    query = """SELECT ?id ?label ?homonym { ?all lexicog:entry
    [ dct:identifier ?id ; rdfs:label ?label ; lexicog:describes/dct:identifier ?homonym ] }"""
    assert sorted(select(graph, query)) == sorted(
        (family.id, family.label, homonym.id) for family in families for homonym in family.homonyms
    )
    counts = "SELECT ?f ?p { ?all void:entities ?f . ?d void:propertyPartition/void:triples ?p }"
    assert select(graph, counts) == [(len(families), 3)]
    tags = "SELECT DISTINCT (LCASE(LANG(?sound)) AS ?tag) { ?form ontolex:phoneticRep ?sound }"
    assert select(graph, tags) == [("en-us-fonipa",)]


@pytest.mark.parametrize(("word", "pos", "count"), [("bass", None, 2), ("earth", "v", 1)])
def test_a_words_graph_is_part_of_the_whole(linked_release, word, pos, count):
    graph = to_graph(word, pos, linked_release)
    assert len(select(graph, "SELECT ?family { ?family a lexicog:Entry }")) == count
    assert set(graph) <= set(graph_of(linked_release))
    assert len(to_graph("no such word", pos, linked_release)) == 0


def test_a_retired_family_names_its_successors(linked_team, tmp_path):
    linked_team.build()
    linked_team.replace("families/ana.tsv", "low:03\t1", "low:03\t3")
    linked_team.replace("shares/ana.tsv", "\t70", "\t70\nbass%5:00:00:low:03\t0")
    write_release(View(linked_team.build()), tmp_path / "out", lambda: None)
    query = (
        """SELECT ?old ?new { ?old dct:isReplacedBy [ a lexicog:Entry ; dct:identifier ?new ] }"""
    )
    found = select(graph_of(tmp_path / "out"), query)
    assert sorted((old.rpartition("/family/")[2], new) for old, new in found) == [
        ("bass.f.01", "bass.f.03"),
        ("bass.f.01", "bass.f.04"),
    ]


def test_counts(linked_team, linked_release):
    frame = linked_team.build().to_pandas()
    per_lemma = frame.groupby("lemma")["family_id"].nunique()
    counts = json.loads((linked_release / "statistics.json").read_bytes())["counts"]
    assert counts["families"] == per_lemma.sum()
    assert counts["lemmas_with_several_families"] == (per_lemma > 1).sum() > 0
    assert counts["heteronyms"] == 1
    assert "Lemmas with several families" in (linked_release / "README.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "other"),
    [("family_id", "bass.f.09"), ("family_label", "x"), ("share", 0.5), ("pronunciation", None)],
)
def test_E205_covers_each_column_in_each_export(linked_release, name, other):
    table = read_inventory(linked_release / "inventory.parquet")
    assert not list(check_contents(table, linked_release))
    records = table.to_pylist()
    changed = [{**row, name: other} if row["family_id"] == "bass.f.02" else row for row in records]
    faults = sorted(check_contents(table.from_pylist(changed, table.schema), linked_release))
    assert [(code, text.split()[0]) for code, text in faults] == [("E205", n) for n in CARRIERS]
    assert all(text.endswith(f" in {name}") for _, text in faults)


def test_without_families_the_exports_mention_none(tmp_path):
    table = read_inventory(STORED / "inventory.parquet")
    write_release(View(table), out := tmp_path / "out", lambda: None)
    assert (out / "inventory.tsv").read_text("utf-8").partition("\n")[0].endswith("\tpublished_id")
    first, *_ = json.loads((out / "inventory.json").read_bytes())["homonyms"]
    assert list(first) == ["id", "lemma", "form", "pos", "label", "kind", "senses"]
    assert b"dc:relation" not in gzip.decompress((out / "inventory.xml.gz").read_bytes())
    assert not select(graph_of(out), "SELECT ?s { ?s a lexicog:LexicographicResource }")
    assert "famil" not in f"{statistics(table)} {statistics(table).as_json()}".lower()
