"""What users stored with a released version must open in every later one. Never regenerate it."""

import json
import shutil

import pytest

from conftest import STORED, TEAM
from hwsd_builders.build import build_inventory
from hwsd_resource import Disambiguator, InputError, Inventory
from hwsd_resource.store.additions import additions_of
from hwsd_resource.store.parquet import metadata_of, read_inventory
from small_corpora import INCLUDE, own_corpora, regrouped

INVENTORY = STORED / "inventory.parquet"
FIRST_BUNDLED = {"name": "hwsd", "version": "1.0", "partition": "f26691929e7f8353"}


@pytest.fixture(autouse=True)
def beside_the_samples(monkeypatch):
    monkeypatch.chdir(STORED)  # the others name lmgc, a small fine-tuned BERT, as their encoder


def test_annotations_and_an_inventory(small_wordnet):
    built = build_inventory(TEAM, small_wordnet)
    assert built.new_ledger is None
    assert read_inventory(INVENTORY).equals(built.table)
    assert metadata_of(read_inventory(INVENTORY)).annotators["cai"] == "model"
    assert [len(h.senses) for h in Inventory(INVENTORY).get_homonyms("pike")] == [1, 2, 1, 1]


def test_annotations_and_an_inventory_with_families(small_wordnet):
    folder = STORED.with_name("format-2")
    built = build_inventory(folder / "annotations", small_wordnet)
    stored = read_inventory(folder / "inventory.parquet")
    assert built.new_ledger is None
    assert stored.equals(built.table)
    assert additions_of(stored)["homonym_id"].to_pylist() == ["pike.n.h.05"]
    deep, fish = Inventory(folder).get_families("bass")
    assert (deep.label, deep.share, len(deep.homonyms)) == ("deep sound", 0.7, 2)
    assert fish.homonyms[0].pronunciation == "b\xe6s"


@pytest.mark.parametrize("system", ["wsd", "lmgc"])
def test_a_trained_system_and_a_remapped_corpus(run, tmp_path, system):
    answers, inventory = tmp_path / "answers.txt", ["--inventory", INVENTORY]
    run("hwsd-build", "predict", system, "remapped", "--out", answers, *inventory)
    assert answers.read_text() == (STORED / "remapped" / "a.senses.key.txt").read_text()
    scores = run("hwsd-build", "score", "remapped", answers, "--json", *inventory).json()
    assert (scores["homonym"]["instances"], scores["homonym"]["f1"]) == (12, 100)


@pytest.mark.parametrize("system", ["wsd", "lmgc"])
def test_a_trained_system_after_its_inventory_is_regrouped(run, tmp_path, system):
    moves = {"list.v.h.01": "list.v.h.03", INCLUDE: "list.v.h.04", "list.v.h.02": "list.v.h.05"}
    later = regrouped(tmp_path / "later.parquet", moves)
    command = ["hwsd-build", "predict", system, "remapped", "--inventory", later]
    run(*command, "--out", tmp_path / "senses.txt")
    gold = (STORED / "remapped" / "a.senses.key.txt").read_text()
    assert (tmp_path / "senses.txt").read_text() == gold
    if system == "lmgc":
        run(*command, "--level", "homonym", "--out", tmp_path / "homonyms.txt")
        answers = (tmp_path / "homonyms.txt").read_text().split()[1::2]
        assert answers == ["list.v.h.05"] * 6 + ["list.v.h.03"] * 6


@pytest.mark.parametrize("system", ["wsd", "lmgc"])
def test_a_system_of_the_first_bundled_inventory_under_todays(run, tmp_path, system):
    card = shutil.copytree(STORED / system, tmp_path / system) / "system.json"
    options = [own_corpora(tmp_path)[0], "--out", tmp_path / "answers.txt"]
    refused = run("hwsd-build", "predict", card.parent, *options, status=2)
    assert "another inventory (team, not hwsd)" in refused.err
    card.write_text(json.dumps({**json.loads(card.read_bytes()), "inventory": FIRST_BUNDLED}))
    run("hwsd-build", "predict", card.parent, *options)
    assert (tmp_path / "answers.txt").read_text() == (tmp_path / "a.gold.key.txt").read_text()


def test_a_fitted_tagger():
    tagger = Disambiguator("tagger.safetensors", "cpu", INVENTORY)
    uses = {"the ship was listing in the storm": 3, "please list all the names you know": 1}
    found = [tagger.tag_tokens(text.split(), place, "list", "v") for text, place in uses.items()]
    assert [occurrence.homonym.id for occurrence in found] == ["list.v.h.02", "list.v.h.01"]
    with pytest.raises(InputError, match=r"cannot read other\.safetensors as a tagger"):
        Disambiguator("other.safetensors")
