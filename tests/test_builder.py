import random
import shutil

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from conftest import TEAM
from hwsd_builders.audit.checks import check_inventory, check_stability
from hwsd_builders.audit.diff import diff
from hwsd_builders.build import build_inventory
from hwsd_resource import InputError, Inventory, RetiredIdError
from hwsd_resource.store.parquet import write_inventory


@pytest.mark.parametrize(
    ("key", "label", "provenance"),
    [
        ("list%2:38:01::", "tilt, as a café table does", "vote"),
        ("list%2:32:01::", "enumerate", "vote"),
        ("bass%1:05:00::", "kind of perch", "one annotator"),
        ("bass%1:13:02::", "kind of perch", "correction"),
        ("pike%1:06:01::", "toll road", "U2"),
        ("pike%1:06:02::", "a sharp point (as on the end of…", "U2"),
        ("list%1:07:00::", "a database containing an ordered array of items…", "U1"),
    ],
)
def test_each_step_of_the_pipeline(team, key, label, provenance):
    row = team.row(key)
    assert (row["label"], row["provenance"]) == (label, provenance)


def test_a_correction_rewrites_no_vote(team):
    assert team.row("bass%1:13:02::")["votes"] == [{"annotator": "cai", "headword": "low"}]


def test_a_tie_goes_to_whoever_is_most_often_with_the_majority(team):
    team.replace("annotators/ana.tsv", "06:02::\tnone", "06:02::\t1")
    team.replace("u2.tsv", "pike%1:06:02::\t2\t\t\n", "")
    assert team.row("pike%1:06:02::")["label"] == "fish"
    team.replace("annotators/ben.tsv", "38:01::\t1", "38:01::\t2")
    team.replace("annotators/ana.tsv", "32:00::\t1", "32:00::\t2")
    row = team.row("pike%1:06:02::")
    assert (row["label"], row["provenance"]) == ("weapon", "one annotator")


def test_u2_senses_can_share_a_group(team):
    team.replace("u2.tsv", "06:02::\t2", "06:02::\t1")
    assert sorted(team.homonyms("pike.n").values()) == [[1, 3], [2, 5], [4]]
    assert team.row("pike%1:06:02::")["label"] == "toll road"


def test_derived_kinds(team):
    assert team.row("nato%1:14:00::")["kind"] == "abbreviation"
    assert team.row("paris%1:15:00::")["kind"] == "name"
    assert team.row("earth%1:17:00::")["form"] == "earth"


@pytest.mark.parametrize(
    ("name", "line", "message"),
    [
        ("annotators/ana.tsv", "list%2:99:00::\t1", r"ana.tsv:12: unknown sense key"),
        ("annotators/ana.tsv", "bass%1:05:00::\t7", r"ana.tsv:12: unknown headword '7'"),
        ("annotators/ana.tsv", "list%2:32:00::\t2", r"ana.tsv:12: .*ana.tsv:2; keep one"),
        ("annotators/ana.tsv", "nan%1:18:00::\t1", r"ana.tsv:12: nan.n is not in the dictionary"),
        ("annotators/ana.tsv", "list%2:32:00::\t1\t2", r"ana.tsv:12: more cells"),
        ("annotators/ana.tsv", '"list%2:32:00::\t1', r"ana.tsv:12: cannot read this row"),
        ("annotators/dee.tsv", "sense_key\theadword", r"dee.tsv: .*declare its annotator"),
        ("correction.tsv", "sense_key\theadword", r"correction.tsv: this file would not be read"),
        (
            "dictionary.tsv",
            "list\tn\t1\tword\tx",
            r"dictionary.tsv:8: nobody labelled list%1:10:00",
        ),
        ("dictionary.tsv", "lisst\tv\t1\tword\tx", r"dictionary.tsv:8: .*no entry 'lisst'"),
        ("dictionary.tsv", "list\tv\t3\tnoun\tx", r"dictionary.tsv:8: unknown kind"),
        ("dictionary.tsv", "list\tv\t3\tword\tEnumerate", r"dictionary.tsv:8: same label"),
        ("corrections.tsv", "list%2:32:00::\t2\tana\t", r"corrections.tsv:3: .*its reason"),
        ("corrections.tsv", "list%2:32:00::\t\tana\twhy", r"corrections.tsv:3: .*no headword"),
        ("u2.tsv", "list%2:32:00::\t1\t\t", r"u2.tsv:4: the vote on .* is not none"),
        ("ids.tsv", "list.v.h.03\tlist%2:32:00::\t\t\t", r"ids.tsv:\d+: the ids of list.v"),
        ("inventory.toml", 'dee = "person"', r"dee is declared"),
        ("inventory.toml", 'dee = "robot"', r'"person" or "model"'),
    ],
)
def test_a_bad_annotation_stops_the_build(team, name, line, message):
    team.append(name, line)
    with pytest.raises(InputError, match=message):
        team.build()


def test_several_u2_senses_need_groups(team):
    (team.folder / "u2.tsv").unlink()
    with pytest.raises(
        InputError, match=r"2 faults\n.*ana.tsv:7: pike%1:06:01:: is one of several"
    ):
        team.build()


SAVED = {
    "semicolons": lambda text: text.replace("\t", ";").encode(),
    "excel csv": lambda text: "\r\n".join(
        ",".join(f'"{cell}"' for cell in line.split("\t")) for line in text.splitlines()
    ).encode("utf-8-sig"),
    "unicode text": lambda text: text.encode("utf-16"),
    "title and gaps": lambda text: (
        '"Our" sheet, v2\n\t\t\n' + text.replace("\n", "\n\n")
    ).encode(),
    "header case": lambda text: (
        text.replace("sense_key", "Sense Key").replace("headword", "HEADWORD").encode()
    ),
    "reordered": lambda text: "\n".join(
        "\t".join(line.split("\t")[::-1]) for line in text.splitlines()
    ).encode(),
    "floats": lambda text: text.replace("\t2", "\t2.0").replace("\t1", "\t1,0").encode(),
    "padding and case": lambda text: text.replace("\t", " \t ").replace("none", "None").encode(),
    "joined twice": lambda text: (text + text).encode(),
}


def tables_of(team):
    return [path for path in team.folder.rglob("*.tsv") if path.name != "ids.tsv"]


@pytest.mark.parametrize("way", SAVED)
def test_files_as_people_save_them(team, way):
    clean = team.build()
    for path in tables_of(team):
        path.write_bytes(SAVED[way](path.read_text("utf-8")))
    assert team.build().equals(clean)


def test_workbooks_with_numbers_and_a_notes_tab(team):
    clean = team.build()
    for path in tables_of(team):
        book = openpyxl.Workbook()
        book.active.append(["Notes"])
        page = book.create_sheet("work")
        page.append(["A title"])
        for line in path.read_text("utf-8").splitlines():
            page.append([float(cell) if cell.isdigit() else cell for cell in line.split("\t")])
        book.save(path.with_suffix(".xlsx"))
        path.unlink()
    assert team.build().equals(clean)


def test_another_encoding_is_named(team):
    path = team.folder / "dictionary.tsv"
    path.write_bytes(path.read_text("utf-8").encode("cp1252"))
    with pytest.raises(InputError, match=r"dictionary.tsv:5: the text is not UTF-8"):
        team.build()


def test_a_move_or_a_new_label_keeps_the_ids(team):
    before = team.build()
    team.append("corrections.tsv", "list%2:32:00::\t2\tana\tmoved")
    team.replace("dictionary.tsv", "enumerate", "itemise")
    assert team.homonyms("list.v") == {1: [2, 5], 2: [1, 3, 4]}
    changes = diff(before, team.build())
    assert changes["moved"] == [
        {"sense_key": "list%2:32:00::", "from": "list.v.h.01", "to": "list.v.h.02"}
    ]
    assert (changes["retired"], changes["relabelled"][0]["to"]) == ([], "itemise")


def test_a_split_and_then_a_merge_retire_ids_for_good(team, tmp_path):
    first = team.build()
    team.append("corrections.tsv", "list%2:32:01::\tnone\tana\tapart")
    assert team.homonyms("list.v") == {3: [1, 2], 2: [3, 4], 4: [5]}
    second = team.build()
    assert diff(first, second)["splits"] == [
        {"from": "list.v.h.01", "to": ["list.v.h.03", "list.v.h.04"]}
    ]

    team.replace("corrections.tsv", "\tnone\t", "\t2\t")
    assert team.homonyms("list.v") == {3: [1, 2], 5: [3, 4, 5]}
    third = team.build()
    assert diff(second, third)["merges"] == [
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

    for path in tables_of(team):
        header, *lines = path.read_text("utf-8").splitlines()
        random.Random(seed).shuffle(lines)
        path.write_text("\n".join([header, *lines]), "utf-8")
    assert build_inventory(team.folder, team.wordnet).table.equals(table)
