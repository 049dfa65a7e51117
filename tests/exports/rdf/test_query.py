import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pyoxigraph
import pytest
import rdflib

from conftest import STORED, TEAM
from hwsd_exports.rdf.files import write_turtle
from hwsd_exports.rdf.vocabulary import OLDER_ILI, PREFIXES, example_queries
from hwsd_exports.view import View
from hwsd_resource import get_homonyms
from hwsd_resource.store.parquet import read_inventory

SMALL = STORED / "inventory.parquet"
ILI = get_homonyms("pike")[0].senses[0].ili
NAMESPACES = [PREFIXES["ili"], OLDER_ILI]
PIKE = '?entry wn:index "pike" ; dct:identifier "pike.n.h.01", ?id'


@pytest.fixture
def sparql(run):
    def sparql(query, *arguments, status=0):
        given = [query, "--inventory", SMALL, "--format", "csv", *arguments]
        return run("hwsd", "sparql", *given, status=status)

    return sparql


@pytest.fixture
def endpoint():
    """A server on loopback, which answers every query with an ILI in the older namespace."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            server.requests.append(self.rfile.read(int(self.headers["Content-Length"] or 0)))
            row = {"ili": {"type": "uri", "value": OLDER_ILI + ILI}}
            body = json.dumps({"head": {"vars": ["ili"]}, "results": {"bindings": [row]}}).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/sparql-results+json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        do_GET = do_POST

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK{sErViCe silent<URL>{?s ?p ?o}}",
        "ASK { SERVICE # a comment\n SILENT <URL> { ?s ?p ?o } }",
        "PREFIX : <URL> ASK { SERVICE:x { ?s ?p ?o } }",
        "PREFIX : <URL> ASK { ?s ?p 1.SERVICESILENT:x { ?s ?p ?o } }",
        "BASE <URL> ASK { OPTIONAL { ?s ?p <#it's> } SERVICE <x> { ?s ?p 'o' } }",
        "ASK { VALUES ?e { <URL> } FILTER EXISTS { SERVICE ?e { ?s ?p ?o } } }",
        r"ASK { \u0053ERVIC\U00000045 <URL> { ?s ?p ?o } }",
        "CONSTRUCT { ?s ?p ?o } FROM <urn:hwsd> { { SELECT * { SERVICE <URL> { ?s ?p ?o } } } }",
    ],
)
def test_service_is_refused_in_any_spelling(sparql, endpoint, query):
    assert "--allow-network" in sparql(query.replace("URL", endpoint.url), status=2).err
    assert endpoint.requests == []


def test_graphs_are_never_fetched(sparql, endpoint):
    for option in ([], ["--allow-network"]):
        assert "updates are not run" in sparql(f"LOAD <{endpoint.url}>", *option, status=2).err
        assert sparql(f"SELECT ?id FROM <{endpoint.url}> {{ {PIKE} }}", *option).out == "id\r\n"
    assert endpoint.requests == []


def test_an_allowed_service_is_asked_once_and_joins(sparql, endpoint):
    query = (
        f"SELECT ?n {{ SERVICE <{endpoint.url}> {{ ?x ?p ?ili }} ?s wn:ili ?ili BIND(1 AS ?n) }}"
    )
    assert sparql(query, "--allow-network").out == "n\r\n1\r\n"
    assert len(endpoint.requests) == 1


def test_keywords_in_names_and_text_are_no_clauses(sparql):
    query = f"""PREFIX service: <urn:service:from#> # SERVICE <x> FROM
    SELECT ?service ?from {{ {PIKE} BIND ("SERVICE <x> {{}}" AS ?service) BIND (?id AS ?from)
    OPTIONAL {{ ?entry service:graph ?SERVICE }} }}"""
    assert sparql(query).out == "service,from\r\nSERVICE <x> {},pike.n.h.01\r\n"


@pytest.mark.parametrize(
    ("clauses", "found"),
    [
        ("FROM <urn:hwsd> { PIKE }", True),
        ("{ GRAPH <urn:hwsd> { PIKE } }", True),
        ("{ PIKE GRAPH ?g { PIKE } FILTER (?g = <urn:hwsd>) }", True),
        ("FROM NAMED <urn:hwsd> { GRAPH <urn:hwsd> { PIKE } }", True),
        ("FROM <urn:other> { PIKE }", False),
        ("{ GRAPH <urn:other> { PIKE } }", False),
    ],
)
def test_the_inventory_is_the_manuals_graph(sparql, clauses, found):
    answer = sparql(f"SELECT ?id {clauses.replace('PIKE', PIKE)}").out
    assert answer == ("id\r\npike.n.h.01\r\n" if found else "id\r\n")


@pytest.mark.parametrize("namespace", NAMESPACES)
@pytest.mark.parametrize("dataset", ["", "FROM <urn:hwsd>"])
def test_either_ili_namespace_joins(sparql, namespace, dataset):
    pattern = f"VALUES ?ili {{ <{namespace}{ILI}> }} ?s wn:ili ?ili ; dct:identifier ?name"
    name = get_homonyms("pike")[0].senses[0].synset
    assert sparql(f"SELECT ?name {dataset} {{ {pattern} }}").out == f"name\r\n{name}\r\n"


@pytest.mark.parametrize("namespace", NAMESPACES)
def test_the_shipped_join_takes_either_namespace(tmp_path, namespace):
    write_turtle(View(read_inventory(SMALL)), tmp_path / "x.gz")
    other = f"""<fr> ontolex:canonicalForm [ ontolex:writtenRep "mot"@fr ] ;
    ontolex:sense [ ontolex:isLexicalizedSenseOf [ wn:ili <{namespace}{ILI}> ] ] ."""
    store = pyoxigraph.Store()
    both = gzip.decompress((tmp_path / "x.gz").read_bytes()) + other.encode()
    store.load(both, pyoxigraph.RdfFormat.TURTLE)
    query = example_queries()["join-by-ili"].read_text().replace('"bank"', '"pike"')
    assert [[term.value for term in row] for row in store.query(query)] == [["pike.n.h.01", "mot"]]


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
