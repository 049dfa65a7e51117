import gzip
from urllib.parse import quote

import pyshacl
import pytest
import rdflib
import wn
from lxml import etree

from conftest import STORED
from hwsd_exports.rdf.vocabulary import SHAPES
from hwsd_resource import InputError, Inventory
from small_editions import ALE, NEW_LEMMA, VOICE, install, next_edition

BASE = "https://w3id.org/hwsd-resource/team/"


@pytest.fixture
def released(edition, linked_team, run, tmp_path):
    """Of an edition in which two spellings in one synset are two senses."""
    senses = next_edition(linked_team.wordnet)
    earth = next(sense for sense in senses if sense["key"] == "earth%1:17:00::")
    install([*senses, {**earth, "key": "earth%1:17:02::", "form": "earth"}], tmp_path)
    options = ["--annotations", linked_team.folder, "--out", tmp_path / "release"]
    assert (
        "for Open English WordNet 2031"
        in run("hwsd-build", "release", "--wordnet", edition, *options).out
    )
    return tmp_path / "release"


def test_a_release_is_checked_against_the_edition_that_it_records(
    released, edition, small_wordnet, run, tmp_path
):
    assert Inventory(released).homonym_of(ALE).label == "a pale ale"
    assert run("hwsd-build", "validate", released, "--json").json()["valid"]
    install(next_edition(small_wordnet, without=[ALE]), tmp_path)
    report = run("hwsd-build", "validate", released, status=1).out
    assert f"E103 {ALE} is not a sense of Open English WordNet 2031" in report
    wn.remove(edition, progress_handler=None)
    assert f"wn download {edition}" in run("hwsd-build", "validate", released, status=2).err


def test_its_rdf_joins_the_editions_own(released):
    graph = rdflib.Graph().parse(data=gzip.decompress((released / "inventory.ttl.gz").read_bytes()))
    query = """SELECT ?ours ?theirs {
        ?sense <http://www.w3.org/ns/lemon/ontolex#isLexicalizedSenseOf> ?ours .
        ?ours <http://www.w3.org/2002/07/owl#sameAs> ?theirs }"""
    for key, synset in ((NEW_LEMMA, "80000003-n"), ("bass%5:00:00:low:03", "01215942-a")):
        sense = rdflib.URIRef(f"{BASE}sense/{quote(key, safe='')}")
        ((ours, theirs),) = graph.query(query, initBindings={"sense": sense})
        assert str(ours) == f"{BASE}synset/oewn-2031/{synset}"
        assert str(theirs) == f"https://en-word.net/id/oewn-{synset.replace('a', 's')}"
    conforms, _, report = pyshacl.validate(graph, shacl_graph=str(SHAPES))
    assert conforms, report


def test_its_lmf_and_its_notices(released, data):
    dtd = etree.DTD(data / "schemas" / "WN-LMF-1.4.dtd")
    document = etree.XML(gzip.decompress((released / "inventory.xml.gz").read_bytes()))
    assert dtd.validate(document), dtd.error_log[:3]
    assert document[0].get("id") == "team-oewn-2031"
    assert "Open English WordNet team" in (released / "LICENSE.txt").read_text("utf-8")
    assert "WordNet 3.0" not in (released / "README.md").read_text("utf-8")


def test_one_version_serves_every_edition_and_judging_breaks_no_id(
    released, linked_team, edition, run, tmp_path
):
    building = ["hwsd-build", "release", "--annotations", linked_team.folder, "--out"]
    run(*building, tmp_path / "plain")
    assert run(
        "hwsd-build", "validate", released, "--previous", tmp_path / "plain", "--json"
    ).json()["valid"]
    linked_team.append(
        "corrections.2.tsv",
        "sense_key\theadword\tsame_word_as\tauthor\treason",
        f"{ALE}\t\t{VOICE}\tana\twhy",
    )
    linked_team.append("editions.tsv", "sense_key", ALE)
    assert "raise the version" in run(*building, released, "--wordnet", edition, status=2).err
    linked_team.replace("inventory.toml", '"1.0"', '"1.1"')
    run(*building, released, "--wordnet", edition)
    assert Inventory(released).homonym_of(ALE).id == "bass.n.h.01"


def test_a_stored_inventory_is_released_for_an_edition_but_not_moved_on(
    edition, small_wordnet, run, tmp_path
):
    out = tmp_path / "release"
    run(
        "hwsd-build",
        "release",
        "--inventory",
        STORED / "inventory.parquet",
        "--wordnet",
        edition,
        "--out",
        out,
    )
    assert Inventory(out, wordnet=edition).load_table().equals(Inventory(out).load_table())
    install(next_edition(small_wordnet), tmp_path, "oewn:2032")
    with pytest.raises(InputError, match=r"name its release for WordNet 3\.0"):
        Inventory(out, wordnet="oewn:2032")
