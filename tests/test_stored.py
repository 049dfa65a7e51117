"""What users stored with a released version must open in every later one. Never regenerate it."""

import pytest

from conftest import STORED, TEAM
from hwsd_builders.build import build_inventory
from hwsd_resource import Disambiguator, InputError, Inventory
from hwsd_resource.store.parquet import metadata_of, read_inventory

INVENTORY = STORED / "inventory.parquet"


@pytest.fixture(autouse=True)
def beside_the_samples(monkeypatch):
    monkeypatch.chdir(STORED)  # the others name lmgc, a small fine-tuned BERT, as their encoder


def test_annotations_and_an_inventory(small_wordnet):
    built = build_inventory(TEAM, small_wordnet)
    assert built.new_ledger is None
    assert read_inventory(INVENTORY).equals(built.table)
    assert metadata_of(read_inventory(INVENTORY)).annotators["cai"] == "model"
    assert [len(h.senses) for h in Inventory(INVENTORY).get_homonyms("pike")] == [1, 2, 1, 1]


@pytest.mark.parametrize("system", ["wsd", "lmgc"])
def test_a_trained_system_and_a_remapped_corpus(run, tmp_path, system):
    answers, inventory = tmp_path / "answers.txt", ["--inventory", INVENTORY]
    run("hwsd-build", "predict", system, "remapped", "--out", answers, *inventory)
    assert answers.read_text() == (STORED / "remapped" / "a.senses.key.txt").read_text()
    scores = run("hwsd-build", "score", "remapped", answers, "--json", *inventory).json()
    assert (scores["homonym"]["instances"], scores["homonym"]["f1"]) == (12, 100)


def test_a_fitted_tagger():
    tagger = Disambiguator("tagger.safetensors", "cpu", INVENTORY)
    uses = {"the ship was listing in the storm": 3, "please list all the names you know": 1}
    found = [tagger.tag_tokens(text.split(), place, "list", "v") for text, place in uses.items()]
    assert [occurrence.homonym.id for occurrence in found] == ["list.v.h.02", "list.v.h.01"]
    with pytest.raises(InputError, match=r"cannot read other\.safetensors as a tagger"):
        Disambiguator("other.safetensors")
