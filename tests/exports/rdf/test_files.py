import gzip
import json
from xml.etree import ElementTree

import pandas as pd
import pyshacl
import pytest
import rdflib
from rdflib.compare import isomorphic

from hwsd_exports import to_graph
from hwsd_exports.checks import check_contents
from hwsd_exports.rdf.vocabulary import ONTOLOGY, PREFIXES
from hwsd_exports.release import write_release
from hwsd_exports.view import View
from hwsd_resource import get_homonyms

SH = rdflib.SH
HOSTILE = 'a "b" \\ <script>&amp; } DROP ALL #'


@pytest.fixture
def sample(linked_team, tmp_path):
    team = linked_team
    team.append("corrections.tsv", "list%1:07:00::\tnone\tana\tretires an id")
    team.replace("dictionary.tsv", "enumerate", HOSTILE)
    team.replace("dictionary.tsv", "low voice", "=SUM(A1)")
    team.replace("inventory.toml", '"The test team"', json.dumps(HOSTILE + "\n\t"))
    write_release(View(team.build()), tmp_path / "out", lambda: None)
    return tmp_path / "out"


def graph_of(path):
    return rdflib.Graph().parse(
        data=gzip.decompress(path.read_bytes()), format=path.suffixes[0][1:]
    )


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
    defined = set(rdflib.Graph().parse(ONTOLOGY).subjects())
    for name in ("ontolex", "lime", "lexinfo-3.0", "wn-lemon-1.4"):
        defined |= set(rdflib.Graph().parse(data / "schemas" / f"{name}.ttl").subjects())
    defined |= set(rdflib.Graph().parse(data / "schemas" / "lexicog.rdf").subjects())
    for name in ("DC", "DCAT", "DCTERMS", "OWL", "PROV", "RDF", "RDFS", "SKOS", "VOID", "XSD"):
        defined |= set(dir(getattr(rdflib, name)))
    vocabularies = tuple(iri for prefix, iri in PREFIXES.items() if prefix != "ili")
    used = {node for node in graph.all_nodes() if str(node).startswith(vocabularies)}
    used = {term for term in used | set(graph.predicates()) if str(term) not in vocabularies}
    assert len(used) > 60
    assert rdflib.URIRef(PREFIXES["lexicog"] + "describes") in used
    assert used - defined == set()


def test_our_shapes(sample):
    graph, shapes = graph_of(sample / "inventory.ttl.gz"), str(sample / "shapes.ttl")
    conforms, _, text = pyshacl.validate(graph, shacl_graph=shapes)
    assert conforms, text
    has_sense = rdflib.URIRef(PREFIXES["ontolex"] + "sense")
    (entry, _), *_, (_, sense) = sorted(graph.subject_objects(has_sense))
    graph.add((entry, has_sense, sense))
    describes = rdflib.URIRef(PREFIXES["lexicog"] + "describes")
    (family, _), *_, (_, stranger) = sorted(graph.subject_objects(describes))
    graph.add((family, describes, stranger))
    text = pyshacl.validate(graph, shacl_graph=shapes)[2]
    for rule in ("exactly one homonym", "at most one family", "have one lemma"):
        assert rule in text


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
