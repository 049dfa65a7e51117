"""The whole release in triple stores, beside a wordnet that uses both ILI namespaces."""

import gzip
import json
import os
import re
import subprocess
import urllib.parse
import urllib.request

import pyoxigraph
import pytest

from conftest import code_block, program
from hwsd_exports.rdf.vocabulary import OLDER_ILI, PREFIXES
from hwsd_resource import get_homonyms

pytestmark = pytest.mark.slow
OTHER_WORDNET = f"""
@prefix ontolex: <{PREFIXES["ontolex"]}> . @prefix : <http://example.org/fr/> .
:rive ontolex:canonicalForm [ ontolex:writtenRep "rive"@fr ] ; ontolex:sense :rive-1 .
:rive-1 ontolex:isLexicalizedSenseOf :s1 .
:s1 <{PREFIXES["wn"]}ili> <{PREFIXES["ili"]}{get_homonyms("bank")[0].senses[0].ili}> .
:banque ontolex:canonicalForm [ ontolex:writtenRep "banque"@fr ] ; ontolex:sense :banque-1 .
:banque-1 ontolex:isLexicalizedSenseOf :s2 .
:s2 <{PREFIXES["wn"]}ili> <{OLDER_ILI}{get_homonyms("bank")[1].senses[0].ili}> .
"""


@pytest.fixture(scope="module")
def triples(release):
    """Counted as a set, since WordNet gives a few synsets the same example twice."""
    with gzip.open(release / "inventory.nt.gz") as file:
        return len(set(map(hash, file)))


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
    assert answers("join-by-ili") == [["bank.n.h.01", "rive"], ["bank.n.h.02", "banque"]]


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
