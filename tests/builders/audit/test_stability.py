import pytest

from hwsd_builders.audit.diff import diff
from hwsd_builders.audit.stability import check_stability
from hwsd_resource.store.parquet import metadata_of


def next_version(team, *corrections):
    version = metadata_of(team.build()).version
    team.replace("inventory.toml", f'"{version}"', f'"{version}.1"')
    team.append("corrections.tsv", *(f"{key}\t{to}\tana\twhy" for key, to in corrections))
    return team.build()


def test_moves_that_add_up_over_a_skipped_release_are_still_moves(team):
    first = team.build()
    second = next_version(team, ("list%2:32:00::", 2))
    third = next_version(team, ("list%2:41:00::", 2))
    fourth = next_version(team, ("list%2:38:00::", 1))
    for older in (first, second, third):
        assert list(check_stability(older, fourth)) == []
    changes = diff(first, fourth).as_json()
    assert [(move["sense_key"], move["to"]) for move in changes["moved"]] == [
        ("list%2:32:00::", "list.v.h.02"),
        ("list%2:41:00::", "list.v.h.02"),
        ("list%2:38:00::", "list.v.h.01"),
    ]
    assert changes["splits"] == changes["merges"] == changes["renumbered"] == []

    (team.folder / "ids.tsv").unlink()
    assert {code for code, _ in check_stability(fourth, next_version(team))} == {"E111"}


def test_a_move_before_a_skipped_merge_is_no_split(team):
    first = team.build()
    next_version(team, ("pike%1:13:00::", 2))
    team.replace("u2.tsv", "06:02::\t2", "06:02::\t1")
    last = next_version(team)
    changes = diff(first, last).as_json()
    assert changes["merges"] == [{"from": ["pike.n.h.01", "pike.n.h.03"], "to": "pike.n.h.05"}]
    assert ([move["sense_key"] for move in changes["moved"]], changes["splits"]) == (
        ["pike%1:13:00::"],
        [],
    )


@pytest.mark.parametrize(
    ("file", "old", "new", "differing", "line"),
    [
        ("dictionary.tsv", "enumerate", "itemise", "label", "`list.v.h.01`: enumerate -> itemise"),
        (
            "dictionary.tsv",
            "word\tweapon",
            "name\tweapon",
            "kind",
            "`pike.n.h.04` `kind`: word -> name",
        ),
        ("inventory.toml", "CC-BY-4.0", "MIT", "licence", "`licence`: CC-BY-4.0 -> MIT"),
        ("inventory.toml", "The test team", "Us", "credit", "`credit`: The test team -> Us"),
        (
            "inventory.toml",
            "format = 1",
            'base_iri = "https://example.org/"',
            "base_iri",
            "-> https://example.org/",
        ),
    ],
)
def test_any_change_shows_in_a_diff_and_needs_a_new_version(team, file, old, new, differing, line):
    before = team.build()
    team.replace(file, old, new)
    assert list(check_stability(before, team.build())) == [
        ("E112", f"both inventories are team 1.0, but they differ in {differing}")
    ]
    after = next_version(team)
    assert list(check_stability(before, after)) == []
    assert line in str(diff(before, after))


def test_a_comment_is_no_new_content(team):
    before = team.build()
    team.append("inventory.toml", "# a comment")
    assert list(check_stability(before, team.build())) == []
