"""Lookups, the release and remapping."""

import gzip
import random
import zipfile
from collections.abc import Iterator
from functools import partial

import pandas as pd
import rdflib

from benchmarks.harness import SEED, Context, Row, Timing, process, timed
from hwsd_exports import rdf
from hwsd_exports.view import View
from hwsd_resource import get_homonyms, homonym_of, load_table, locations, map_senses
from hwsd_resource.schema import read_inventory


def run(context: Context) -> Iterator[Row]:
    omw = context.data / "wordnet" / "omw-en.xml.xz"
    yield Row(
        "`hwsd-build release`",
        process(["hwsd-build", "release", "--out", context.scratch / "release"]),
        "`wn.add` of omw-en",
        process(["python", "-c", f"import wn; wn.add({str(omw)!r})"]),
    )
    yield from _rdf(context)
    yield from _lookups()
    yield _remap(context)


def _rdf(context: Context) -> Iterator[Row]:
    """rdflib gets a twentieth of the inventory, as the whole would take it gigabytes."""
    table, folder = read_inventory(locations.INVENTORY), context.scratch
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


def _lookups() -> Iterator[Row]:
    import wn

    in_wn = "import wn; [sense.synset().definition() for sense in wn.senses('bank')]"
    cold = process(["python", "-c", in_wn], 21)
    ours = "from hwsd_resource import get_homonyms; get_homonyms('bank')"
    yield Row("New process, one word", process(["python", "-c", ours], 21), "wn", cold)
    yield Row("`hwsd lookup bank`", process(["hwsd", "lookup", "bank"], 21), "wn", cold)

    table, wordnet = load_table(), wn.Wordnet("omw-en", expand="")
    sample = table.sample(10_000, random_state=SEED)
    words = sample["lemma"].str.replace("_", " ").tolist()
    get_homonyms("warm")

    def definitions(words: list[str], tags: list[str | None]) -> None:
        for word, pos in zip(words, tags, strict=True):
            [sense.synset().definition() for sense in wordnet.senses(word, pos)]

    yield Row(
        "`get_homonyms`, 5,000 new words",
        timed(lambda: list(map(get_homonyms, words[:5000]))),
        "wn",
        timed(lambda: definitions(words[:5000], [None] * 5000)),
    )
    keys, tags = (sample[name].tolist()[5000:] for name in ("sense_key", "pos"))
    yield Row(
        "`homonym_of`, 5,000 new keys",
        timed(lambda: list(map(homonym_of, keys))),
        "wn",
        timed(lambda: definitions(words[5000:], tags)),
    )
    corpus = pd.DataFrame(
        {"sense_key": random.Random(SEED).choices(table["sense_key"].tolist(), k=10**7)}
    )
    yield Row(
        "`map_senses`, ten million keys",
        timed(lambda: map_senses(corpus["sense_key"])),
        "pandas merge",
        timed(lambda: corpus.merge(table[["sense_key", "homonym_id"]], "left")),
    )


def _remap(context: Context) -> Row:
    semcor, folder = context.data / "corpora" / "semcor.zip", context.scratch / "nltk"
    for archive in (semcor, context.data / "wordnet" / "wordnet.zip"):
        zipfile.ZipFile(archive).extractall(folder / "corpora")
    code = f"""
import nltk
from nltk.corpus.reader import SemcorCorpusReader, WordNetCorpusReader
nltk.data.path[:] = [{str(folder)!r}]
wordnet = WordNetCorpusReader(nltk.data.find("corpora/wordnet"), None)
reader = SemcorCorpusReader(nltk.data.find("corpora/semcor"), r"brown./tagfiles/.*xml", wordnet)
sum(1 for _ in reader.tagged_sents(tag="sem"))
"""
    return Row(
        "`hwsd-build remap` of SemCor",
        process(["hwsd-build", "remap", semcor, "--out", context.scratch / "remapped"]),
        "NLTK, reading only",
        process(["python", "-c", code]),
    )
