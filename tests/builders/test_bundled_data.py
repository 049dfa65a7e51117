import subprocess
from collections import Counter
from pathlib import Path

from conftest import ROOT
from hwsd_builders.audit.stability import check_stability
from hwsd_exports.statistics import PAPER_POLYSEMY, statistics
from hwsd_resource import locations
from hwsd_resource._io.spreadsheets import read_rows
from hwsd_resource.store.parquet import metadata_of, read_inventory
from hwsd_resource.store.traversal import rows

ANNOTATIONS = Path(locations.ANNOTATIONS)


def test_the_committed_inventory_is_what_the_annotations_give(release, inventory):
    built = read_inventory(release / "inventory.parquet")
    fix = "run `hwsd-build release`, and copy release/inventory.parquet to resource/hwsd_data/"
    assert built.equals(inventory), fix
    assert metadata_of(built) == metadata_of(inventory), fix


def test_ids_are_stable_since_the_last_committed_inventory(inventory, tmp_path):
    name = "resource/hwsd_data/inventory.parquet"
    commits = subprocess.check_output(["git", "log", "-2", "--format=%H", "--", name], cwd=ROOT)
    assert commits
    for commit in commits.decode().split():
        older = subprocess.check_output(["git", "show", f"{commit}:{name}"], cwd=ROOT)
        (tmp_path / "older.parquet").write_bytes(older)
        assert not list(check_stability(read_inventory(tmp_path / "older.parquet"), inventory))


def test_every_polysemous_entry_was_screened_twice_and_every_split_followed_up(wordnet):
    polysemous = sorted(e for e, n in Counter(rows(wordnet, ["lemma", "pos"])).items() if n > 1)
    assert len(polysemous) == 26_896
    split = set()
    for name in ("headwords", "origins"):
        record = read_rows(ANNOTATIONS / "screening" / f"{name}.tsv", ["lemma", "pos", "groups"])
        assert sorted((row["lemma"], row["pos"]) for row in record) == polysemous
        split |= {(row["lemma"], row["pos"]) for row in record if row["groups"] != "whole"}
    dictionary = read_rows(ANNOTATIONS / "dictionary.tsv", ["lemma", "pos", "kind", "label"])
    assert split <= {(row["lemma"], row["pos"]) for row in dictionary}
    assert all(row["kind"] and row["label"] for row in dictionary)


def test_the_labels_say_that_a_model_gave_them(inventory):
    assert metadata_of(inventory).labelling == "model-labelled"
    for path in ANNOTATIONS.rglob("*.tsv"):
        if path.name not in ("ids.tsv", "releases.tsv", "editions.tsv", "corrections.tsv"):
            assert path.read_text("utf-8").startswith(("# model-labelled", "# model-judged"))
    voted = rows(inventory, ["provenance", "votes"])
    assert {len(votes) for provenance, votes in voted if provenance == "vote"} == {3}


def test_table_2_before(inventory):
    for pos, ours in statistics(inventory).polysemy.items():
        paper = PAPER_POLYSEMY[pos]
        assert (ours.before_with, ours.before_without) == (paper.before_with, paper.before_without)


def test_agreement_with_the_linguists(data, run):
    report = run("hwsd-build", "compare", data / "reference" / "linguists.tsv", "--json").json()
    classes = {(c["case"], c["pos"]): c for c in report["classes"]}
    lower, nouns, names = (
        classes[name] for name in [("lower-case", "all"), ("lower-case", "n"), ("capitalised", "n")]
    )
    assert (report["entries"], lower["a_splits"] + names["a_splits"]) == (8090, 1005)
    assert lower["both_split"] >= 0.95 * lower["a_splits"]
    assert lower["identical_where_a_splits"] >= 0.86 * lower["a_splits"]
    assert nouns["only_b_splits"] <= 0.03 * nouns["a_whole"]
    assert names["identical"] >= 0.86 * names["entries"]
