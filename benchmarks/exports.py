"""The release, its checks, the page and SPARQL."""

import gzip
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import rdflib

from benchmarks.harness import Row, Timing, process, python, timed, warm
from hwsd_exports.rdf import files as rdf
from hwsd_exports.view import View
from hwsd_resource import locations
from hwsd_resource.store.parquet import read_inventory

_STORE = "import gzip, pyoxigraph as ox; store = ox.Store({})\n"
_LOAD = "store.bulk_load(gzip.open('release/inventory.nt.gz'), ox.RdfFormat.N_TRIPLES)\n"
_QUERY = "list(store.query(open('release/queries/{}.rq').read()))"


def run(data: Path) -> Iterator[Row]:
    adding = python(f"import wn; wn.add({str(data / 'wordnet' / 'omw-en.xml.xz')!r})")
    release = process(["hwsd-build", "release"])
    yield Row("`release`", release, "`wn.add` of omw-en", adding)
    checking = process(["python", "-m", "wn", "validate", "release/inventory.xml.gz"], status=1)
    for what, path in (("an inventory", []), ("a release", ["release"])):
        ours = process(["hwsd-build", "validate", *path])
        yield Row(f"`validate`, {what}", ours, "`wn validate` of its WN-LMF", checking)
    for when in ("first", "again"):
        ours = process(["hwsd", "browse", "--no-open"])
        yield Row(f"`hwsd browse`, {when}", ours, "a whole `release`", release)
    yield from _sparql()
    yield from _rdf()


def _sparql() -> Iterator[Row]:
    theirs = python(_STORE.format("'store'") + _LOAD + _QUERY.format("homonyms-of-word"))
    ours = process(["hwsd", "sparql", "homonyms-of-word"])
    yield Row("`hwsd sparql`, first query", ours, "loading Oxigraph by hand", theirs)
    opening = "import pyoxigraph as ox; store = ox.Store.read_only('store')\n"
    for example in ("homonyms-of-word", "most-homonymous"):
        ours, theirs = (
            process(["hwsd", "sparql", example], 3),
            python(opening + _QUERY.format(example), 3),
        )
        yield Row(f"`hwsd sparql {example}`", ours, "Oxigraph by hand", theirs)
    setup = "import rdflib; from hwsd_exports import to_graph; to_graph('warm')"
    for word in ("abbess", "break"):
        text = f"text = to_graph({word!r}).serialize()"
        theirs = warm(f"{setup}; {text}", "rdflib.Graph().parse(data=text)", 3)
        ours = warm(setup, f"to_graph({word!r})", 3)
        yield Row(f"`to_graph({word!r})`", ours, "rdflib, parsing the result", theirs)


def _rdf() -> Iterator[Row]:
    """rdflib gets a twentieth of the inventory, as the whole would take it gigabytes."""
    table, folder = read_inventory(locations.INVENTORY), Path()
    rdf.write_ntriples(View(table[60_000:70_000]), folder / "part.nt.gz")
    rdf.write_ntriples(View(table), folder / "all.nt.gz")
    with gzip.open(folder / "all.nt.gz") as whole, gzip.open(folder / "part.nt.gz") as part:
        total, triples = sum(1 for _ in whole), list(rdflib.Graph().parse(part, format="nt"))

    def with_rdflib(syntax: str) -> None:
        graph = rdflib.Graph()
        graph.addN((*triple, graph) for triple in triples)
        graph.serialize(folder / "peer", syntax, encoding="utf-8")

    for name, syntax, write in (
        ("Turtle", "turtle", rdf.write_turtle),
        ("N-Triples", "nt", rdf.write_ntriples),
    ):
        ours = timed(lambda write=write: write(View(table), folder / "ours.gz"))
        theirs = Timing(timed(partial(with_rdflib, syntax)).seconds * total / len(triples))
        note = f"rdflib's time is scaled from {len(triples):,} triples"
        yield Row(f"{name}, {total:,} triples", ours, "rdflib", theirs, note)
