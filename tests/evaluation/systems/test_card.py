"""A system suits every version of the inventory that it was trained with, and no other."""

from dataclasses import replace

import pytest

from hwsd_resource.store.parquet import metadata_of, read_inventory, with_metadata, write_inventory
from small_corpora import INCLUDE, LEAN, NAME, SMALL, regrouped

SPLIT = {
    "moves": {"list.v.h.01": "list.v.h.03", INCLUDE: "list.v.h.04"},
    "retired": {"list.v.h.01": ["list.v.h.03", "list.v.h.04"]},
}
MERGE = {
    "moves": {"list.v.h.01": "list.v.h.03", "list.v.h.02": "list.v.h.03"},
    "retired": {"list.v.h.01": ["list.v.h.03"], "list.v.h.02": ["list.v.h.03"]},
}
BOTH_SPLIT = {
    "moves": {**SPLIT["moves"], "list.v.h.02": "list.v.h.05", "list%2:38:01::": "list.v.h.06"},
    "retired": {**SPLIT["retired"], "list.v.h.02": ["list.v.h.05", "list.v.h.06"]},
}


@pytest.mark.parametrize("change", [SPLIT, MERGE])
def test_senses_are_answered_as_before_a_regrouping(train, predict, workspace, change):
    train("wsd")
    later = regrouped(workspace / "later.parquet", **change)
    assert predict("wsd", "--inventory", later) == [LEAN, NAME]


@pytest.mark.parametrize(
    ("change", "leaning", "naming"),
    [
        (SPLIT, ["list.v.h.02"], ["list.v.h.03", "list.v.h.04"]),
        (MERGE, ["list.v.h.03"], ["list.v.h.03"]),
        (BOTH_SPLIT, ["list.v.h.05", "list.v.h.06"], ["list.v.h.03", "list.v.h.04"]),
    ],
)
def test_homonyms_are_answered_by_their_successors(
    train, predict, workspace, change, leaning, naming
):
    train("hd")
    first, second = predict("hd", "--inventory", regrouped(workspace / "later.parquet", **change))
    assert first in leaning
    assert second in naming


@pytest.mark.parametrize("method", ["wsd", "hd", "lmgc"])
def test_another_inventorys_system_is_refused(train, predict, workspace, method):
    train(method, "--epochs", 1)
    other = regrouped(workspace / "other.parquet", {}, name="theirs")
    assert "another inventory (team, not theirs)" in predict(method, "--inventory", other, status=2)
    assert not (workspace / "answers.txt").exists()


def test_a_namesakes_ids_are_not_taken_for_ours(train, predict, workspace):
    train("hd")
    swapped = {"list.v.h.01": "list.v.h.02", "list.v.h.02": "list.v.h.01"}
    table = read_inventory(path := regrouped(workspace / "namesake.parquet", swapped))
    version = metadata_of(read_inventory(SMALL)).version
    write_inventory(with_metadata(table, replace(metadata_of(table), version=version)), path)
    assert "another inventory (partition" in predict("hd", "--inventory", path, status=2)
