import random
import shutil

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from conftest import TEAM
from hwsd_builders.audit.checks import check_inventory
from hwsd_builders.audit.diff import diff
from hwsd_builders.audit.stability import check_stability
from hwsd_builders.build import build_inventory
from hwsd_builders.ids.assignment import assign_ids
from hwsd_builders.ids.kinds import HOMONYMS, IdKind
from hwsd_builders.ids.ledger import read_ledger
from hwsd_resource import Inventory, RetiredIdError
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.identifiers.ids import FamilyId
from hwsd_resource.store.parquet import write_inventory


def test_a_move_or_a_new_label_keeps_the_ids(team):
    before = team.build()
    team.append("corrections.tsv", "list%2:32:00::\t2\tana\tmoved")
    team.replace("dictionary.tsv", "enumerate", "itemise")
    assert team.homonyms("list.v") == {1: [2, 5], 2: [1, 3, 4]}
    changes = diff(before, team.build()).as_json()
    assert changes["moved"] == [
        {"sense_key": "list%2:32:00::", "from": "list.v.h.01", "to": "list.v.h.02"}
    ]
    assert (changes["retired"], changes["relabelled"][0]["to"]) == ([], "itemise")


def test_a_split_and_then_a_merge_retire_ids_for_good(team, tmp_path):
    first = team.build()
    team.replace("inventory.toml", "1.0", "1.1")
    team.append("corrections.tsv", "list%2:32:01::\tnone\tana\tapart")
    assert team.homonyms("list.v") == {3: [1, 2], 2: [3, 4], 4: [5]}
    second = team.build()
    assert diff(first, second).as_json()["splits"] == [
        {"from": "list.v.h.01", "to": ["list.v.h.03", "list.v.h.04"]}
    ]

    team.replace("corrections.tsv", "\tnone\t", "\t2\t")
    assert team.homonyms("list.v") == {3: [1, 2], 5: [3, 4, 5]}
    third = team.build()
    assert diff(second, third).as_json()["merges"] == [
        {"from": ["list.v.h.02", "list.v.h.04"], "to": "list.v.h.05"}
    ]
    assert not [*check_stability(first, second), *check_stability(first, third)]
    write_inventory(third, tmp_path / "inventory.parquet")
    with pytest.raises(RetiredIdError) as raised:
        Inventory(tmp_path).get_homonym("list.v.h.01")
    assert raised.value.successors == ("list.v.h.03", "list.v.h.05")


def test_splitting_a_u1_entry_retires_its_only_id(team):
    team.append("corrections.tsv", "list%1:07:00::\tnone\tana\tapart")
    assert team.homonyms("list.n") == {2: [1], 3: [2]}


def test_a_lost_ledger_fails_the_stability_check(team):
    before = team.build()
    team.append("corrections.tsv", "list%2:32:01::\tnone\tana\tapart")
    team.replace("inventory.toml", "1.0", "1.1")
    (team.folder / "ids.tsv").unlink()
    assert [code for code, _ in check_stability(before, team.build())] == ["E111"]


@settings(max_examples=15, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    votes=st.lists(st.sampled_from(["1", "2", "3", ""]), min_size=15, max_size=15),
    seed=st.integers(),
)
def test_any_votes_give_a_stable_partition_in_any_row_order(team, votes, seed):
    shutil.copytree(TEAM, team.folder, dirs_exist_ok=True)
    before = team.build()
    team.replace("inventory.toml", "1.0", "1.1")
    team.append("dictionary.tsv", "list\tv\t3\tword\tthird")
    for offset, name in enumerate(("ana", "ben", "cai")):
        path = team.folder / "annotators" / f"{name}.tsv"
        header, *lines = path.read_text("utf-8").splitlines()
        for row in range(5):
            vote = votes[5 * offset + row] or ("1" if name == "cai" else "")
            lines[row] = f"{lines[row].split()[0]}\t{vote}"
        path.write_text("\n".join([header, *lines]), "utf-8")
    (team.folder / "u2.tsv").unlink()
    team.append("corrections.tsv", "pike%1:06:02::\t2\tana\twhoever wins the tie")
    table = build_inventory(team.folder, team.wordnet).table
    assert not [*check_inventory(table, team.wordnet), *check_stability(before, table)]

    for path in sorted(team.folder.rglob("[!i]*.tsv")):
        header, *lines = path.read_text("utf-8").splitlines()
        random.Random(seed).shuffle(lines)
        path.write_text("\n".join([header, *lines]), "utf-8")
    assert build_inventory(team.folder, team.wordnet).table.equals(table)


def test_senses_of_other_editions_stay_in_the_ledger(team):
    team.replace("ids.tsv", "list%2:41:00::", "list%2:41:00:: list%2:99:00::")
    team.append("ids.tsv", "vape.v.h.01\tvape%2:34:00::\t\t\t", "vape.v.h.02\tvape%2:34:01::\t\t\t")
    assert build_inventory(team.folder, team.wordnet).new_ledger is None
    team.append("corrections.tsv", "list%2:32:01::\tnone\tana\tapart")
    live = build_inventory(team.folder, team.wordnet).ledger.live
    assert live["list.v.h.03"] == {"list%2:32:00::", "list%2:41:00::", "list%2:99:00::"}
    assert live["vape.v.h.02"] == {"vape%2:34:01::"}


def test_a_second_kind_of_id_shares_the_ledger(team):
    families = IdKind(
        "family", FamilyId, "family_id", "lemma", "family", lambda key: Entry.of_key(key).lemma
    )
    kinds, path = (HOMONYMS, families), team.folder / "ids.tsv"
    senses = team.build().to_pandas().query("lemma == 'list'").reset_index()
    senses = senses.assign(entry="list." + senses["pos"], cluster=senses["homonym_id"])

    def family_ids(groups, version):
        named, ledger = assign_ids(
            senses.assign(family=groups), read_ledger(path, senses, kinds), version, kinds
        )
        path.write_bytes(ledger.to_bytes())
        assert named["homonym_id"].tolist() == senses["homonym_id"].tolist()
        return sorted(set(named["family_id"])), ledger.retired

    assert family_ids(senses["pos"], "1") == (["list.f.01", "list.f.02"], {})
    merged = ("2", "merge", ["list.f.03"])
    assert family_ids("all", "2") == (["list.f.03"], {"list.f.01": merged, "list.f.02": merged})
    assert read_ledger(path, senses, kinds).retired["list.f.01"] == merged
