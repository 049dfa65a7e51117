import gzip
import json
import os
import re
import subprocess
import urllib.parse
import urllib.request
from xml.etree import ElementTree

import pandas as pd
import pyoxigraph
import pyshacl
import pytest
import rdflib
from rdflib.compare import isomorphic

from conftest import TEAM, code_block, program
from hwsd_exports import to_graph
from hwsd_exports.checks import check_contents
from hwsd_exports.rdf.vocabulary import PREFIXES
from hwsd_exports.release import write_release
from hwsd_exports.text import ASSETS
from hwsd_exports.view import View
from hwsd_resource import get_homonyms

SH = rdflib.SH
HOSTILE = 'a "b" \\ <script>&amp; } DROP ALL #'
OTHER_WORDNET = f"""
@prefix ontolex: <{PREFIXES["ontolex"]}> . @prefix : <http://example.org/fr/> .
:rive ontolex:canonicalForm [ ontolex:writtenRep "rive"@fr ] ; ontolex:sense :rive-1 .
:rive-1 ontolex:isLexicalizedSenseOf :s1 .
:s1 <{PREFIXES["wn"]}ili> <{PREFIXES["ili"]}{get_homonyms("bank")[0].senses[0].ili}> .
"""


@pytest.fixture
def sample(team, tmp_path):
    team.append("corrections.tsv", "list%1:07:00::\tnone\tana\tretires an id")
    team.replace("dictionary.tsv", "enumerate", HOSTILE)
    team.replace("dictionary.tsv", "low voice", "=SUM(A1)")
    team.replace("inventory.toml", '"The test team"', json.dumps(HOSTILE + "\n\t"))
    write_release(View(team.build()), tmp_path / "out", lambda: None)
    return tmp_path / "out"


@pytest.fixture(scope="module")
def triples(release):
    """Counted as a set, since WordNet gives a few synsets the same example twice."""
    with gzip.open(release / "inventory.nt.gz") as file:
        return len(set(map(hash, file)))


def graph_of(path):
    return rdflib.Graph().parse(
        data=gzip.decompress(path.read_bytes()), format=path.suffixes[0][1:]
    )


def check_example_queries(release, inventory, select):
    def answers(name):
        return select((release / "queries" / f"{name}.rq").read_text())

    assert answers("homonyms-of-word") == [
        [homonym.id, homonym.label, str(sense.number), sense.definition]
        for homonym in get_homonyms("bank")
        for sense in homonym.senses
    ]
    assert answers("homonym-of-sense") == [["list.v.h.02", get_homonyms("list", "v")[1].label]]
    counts = inventory.to_pandas().groupby(["lemma", "pos"])["homonym_id"].nunique()
    top = counts.sort_values(ascending=False, kind="stable")[:10]
    assert [(lemma, int(n)) for lemma, _, n in answers("most-homonymous")] == [
        (lemma, n) for (lemma, _), n in top.items()
    ]
    assert answers("join-by-ili") == [["bank.n.h.01", "rive"]]


def test_oxigraph_loads_the_full_file(release, inventory, triples, tmp_path):
    store = pyoxigraph.Store(tmp_path / "store")
    with gzip.open(release / "inventory.ttl.gz") as file:
        store.bulk_load(file, pyoxigraph.RdfFormat.TURTLE)
    assert len(store) == triples
    store.load(OTHER_WORDNET, pyoxigraph.RdfFormat.TURTLE)
    check_example_queries(
        release, inventory, lambda query: [[t.value for t in row] for row in store.query(query)]
    )


def test_virtuoso_loads_the_full_file_by_the_documented_commands(
    release, inventory, triples, tmp_path
):
    program("virtuoso-t")
    (tmp_path / "release").symlink_to(release)

    def shell(script):
        subprocess.run(["bash", "-ec", script], cwd=tmp_path, check=True, timeout=400)

    def select(query):
        fields = urllib.parse.urlencode({"query": query, "format": "json"})
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"http://127.0.0.1:8890/sparql?{fields}", timeout=120) as reply:
            result = json.load(reply)
        names = result["head"]["vars"]
        return [[row[name]["value"] for name in names] for row in result["results"]["bindings"]]

    try:
        shell(code_block("sparql.md", "virtuoso.ini <<"))
        count = select("SELECT (COUNT(*) AS ?n) FROM <urn:hwsd> WHERE { ?s ?p ?o }")
        assert count == [[str(triples)]]
        other = OTHER_WORDNET.replace("\n", " ")
        (tmp_path / "other.sql").write_text(f"DB.DBA.TTLP('{other}', '', 'urn:other');\n")
        shell("isql-vt 127.0.0.1:1111 dba dba other.sql")
        check_example_queries(release, inventory, select)
    finally:
        if (lock := tmp_path / "virtuoso" / "virtuoso.lck").exists():
            os.kill(int(re.search(r"\d+", lock.read_text())[0]), 9)


def test_sparql_command_loads_once(run, tmp_path, monkeypatch):
    monkeypatch.setenv("HWSD_CACHE", str(tmp_path / "cache"))
    stored = ["--inventory", TEAM.parent / "inventory.parquet"]
    first = run("hwsd", "sparql", "homonym-of-sense", *stored)
    assert "list.v.h.02" in first.out
    assert "Loading" in first.err
    (tmp_path / "q.rq").write_text('ASK { ?entry wn:index "pike" }', "utf-8-sig")
    second = run("hwsd", "sparql", tmp_path / "q.rq", "--json", *stored)
    assert (second.json()["boolean"], second.err) == (True, "")
    described = run("hwsd", "sparql", 'DESCRIBE ?e { ?e wn:index "pike" }', *stored).out
    assert len(rdflib.Graph().parse(data=described, format="turtle")) > 40
    assert "not a SPARQL query" in run("hwsd", "sparql", "DROP ALL", *stored, status=2).err


def test_users_text_stays_text(sample, team):
    turtle = graph_of(sample / "inventory.ttl.gz")
    assert isomorphic(turtle, graph_of(sample / "inventory.nt.gz"))
    assert rdflib.Literal(HOSTILE, "en") in set(turtle.objects())
    assert not list(check_contents(team.build(), sample))
    entries = ElementTree.XML(gzip.decompress((sample / "inventory.xml.gz").read_bytes())).iter(
        "LexicalEntry"
    )
    assert HOSTILE in [value for entry in entries for value in entry.attrib.values()]
    labels = set(pd.read_csv(sample / "inventory.tsv", sep="\t")["label"])
    assert {HOSTILE, "'=SUM(A1)"} <= labels
    for name in ("README.md", "inventory.html"):
        assert "<script>" not in (sample / name).read_text("utf-8")


def test_every_term_exists_in_its_ontology(sample, data):
    graph = graph_of(sample / "inventory.ttl.gz")
    defined = set(rdflib.Graph().parse(ASSETS / "ontology.ttl").subjects())
    for name in ("ontolex", "lime", "lexinfo-3.0", "wn-lemon-1.4"):
        defined |= set(rdflib.Graph().parse(data / "schemas" / f"{name}.ttl").subjects())
    for name in ("DCAT", "DCTERMS", "OWL", "PROV", "RDF", "RDFS", "SKOS", "VOID", "XSD"):
        defined |= set(dir(getattr(rdflib, name)))
    vocabularies = tuple(iri for prefix, iri in PREFIXES.items() if prefix != "ili")
    used = {node for node in graph.all_nodes() if str(node).startswith(vocabularies)}
    used = {term for term in used | set(graph.predicates()) if str(term) not in vocabularies}
    assert len(used) > 60
    assert used - defined == set()


def test_our_shapes(sample):
    graph, shapes = graph_of(sample / "inventory.ttl.gz"), str(sample / "shapes.ttl")
    conforms, _, text = pyshacl.validate(graph, shacl_graph=shapes)
    assert conforms, text
    has_sense = rdflib.URIRef(PREFIXES["ontolex"] + "sense")
    (entry, _), *_, (_, sense) = sorted(graph.subject_objects(has_sense))
    graph.add((entry, has_sense, sense))
    assert "exactly one homonym" in pyshacl.validate(graph, shacl_graph=shapes)[2]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_ontolex_shapes_find_only_what_the_docs_explain(sample, data):
    shapes = str(data / "schemas" / "ontolex-shapes.ttl")
    _, report, _ = pyshacl.validate(
        graph_of(sample / "inventory.ttl.gz"), shacl_graph=shapes, advanced=True
    )
    results = [r for r, level in report.subject_objects(SH.resultSeverity) if level != SH.Info]
    found = {
        (
            report.value(r, SH.resultSeverity).fragment,
            str(report.value(r, SH.resultPath)).split("#")[-1],
        )
        for r in results
    }
    assert found == {
        ("Violation", "reference"),
        ("Violation", "lexicalEntries"),
        ("Violation", "concepts"),
        ("Violation", "conceptualizations"),
    }


def test_a_words_graph():
    graph = to_graph("Bank", "noun")
    found = graph.query("SELECT ?id { ?e ontolex:sense ?s ; dct:identifier ?id }", initNs=PREFIXES)
    assert sorted(str(row[0]) for row in found) == sorted(
        homonym.id for homonym in get_homonyms("bank", "n") for _ in homonym.senses
    )
    assert len(to_graph("no such word")) == 0
