import csv

import pyarrow as pa
import pytest

from hwsd_builders.audit.checks import check_inventory
from hwsd_builders.audit.diff import diff
from hwsd_builders.audit.stability import check_stability
from hwsd_resource.store.parquet import write_inventory
from small_families import FISH, LEAN, LIST_N, LOW, NAME, VOTES, add_families, correct, vote

pytestmark = pytest.mark.usefixtures("small_snapshot")


def test_a_filled_sheet_is_a_table_of_votes(team, run):
    folder = ["--annotations", team.folder]
    run(
        "hwsd-build",
        "sheet",
        "list",
        "bass",
        "--families",
        *folder,
        "--out",
        team.folder / ".a.tsv",
    )
    with (team.folder / ".a.tsv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert "".join(row["entry"][-1] for row in rows) == "nnanvv"
    assert "tilt to one side" in rows[-1]["definition"]
    vote(team, "ana", {row["sense_key"]: name for row, name in zip(rows, "121112", strict=True)})
    assert [team.row(key)["family_id"][-1] for key in (FISH, LOW, NAME, LEAN)] == list("2112")


def test_a_lemma_with_nothing_to_link_gets_a_reason(team, run, tmp_path):
    out = ["--annotations", team.folder, "--out", tmp_path / "a.tsv"]
    refused = run("hwsd-build", "sheet", "pike", "--families", *out, status=2)
    assert "pike has one part of speech" in refused.err
    assert not (tmp_path / "a.tsv").exists()


def test_agreement_and_the_disputed_sheet(team, run, tmp_path):
    vote(team, "ana")
    vote(team, "ben", VOTES | {NAME: "c"})
    report = run("hwsd-build", "agreement", "--annotations", team.folder, "--json").json()
    assert (report["families"]["lemmas"], report["families"]["disputed"]) == (2, ["list"])
    # Two of three homonyms agree, and the six votes are three of each category.
    assert report["families"]["overall"]["kappa"] == pytest.approx((2 / 3 - 1 / 2) / (1 / 2))
    out = ["--annotations", team.folder, "--out", tmp_path / "a.tsv"]
    run("hwsd-build", "sheet", "--families", "--disputed", *out)
    sheet = (tmp_path / "a.tsv").read_text("utf-8-sig")
    assert "[a] ana  [c] ben" in sheet
    assert "bass" not in sheet


def test_diff_compare_and_stability(team, run, tmp_path):
    without = team.build()
    first = add_families(team).build()
    added = [dict(change.about)["column"] for change in diff(without, first).columns]
    assert added == ["family_id", "family_label", "share", "pronunciation"]
    team.replace("inventory.toml", '"1.0"', '"1.1"')
    correct(team, "same_word_as", (NAME, "none"))
    second = team.build()
    assert "`list.f.01` -> `list.f.03`, `list.f.04`" in str(diff(first, second))
    assert not list(check_stability(first, second))

    write_inventory(first, a := tmp_path / "a.parquet")
    write_inventory(second, b := tmp_path / "b.parquet")
    (difference,) = run("hwsd-build", "compare", a, b, "--families", "--json").json()["differences"]
    assert (difference["entry"], len(difference["a"]), len(difference["b"])) == ("list", 2, 3)


@pytest.mark.parametrize(
    ("key", "column", "value", "code"),
    [
        (LEAN, "family_id", "list.f.01", "E113"),
        (LOW, "family_id", None, "E113"),
        (LIST_N, "family_id", "bass.f.01", "E106"),
        (LOW, "pronunciation", None, "E114"),
        (FISH, "share", 0.5, "E115"),
        (FISH, "family_label", "deep sound", "E109"),
        (LOW, "family_label", "another", "E107"),
    ],
)
def test_checks(team, small_wordnet, key, column, value, code):
    table = add_families(team).build()
    assert not list(check_inventory(table, small_wordnet))
    homonym = team.row(key)["homonym_id"]
    rows = [r | {column: value} if r["homonym_id"] == homonym else r for r in table.to_pylist()]
    damaged = pa.Table.from_pylist(rows, table.schema)
    assert code in {found for found, _ in check_inventory(damaged, small_wordnet)}
