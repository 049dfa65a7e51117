import re
from pathlib import Path

import openpyxl
import pytest

from conftest import contents
from hwsd_resource import Inventory, RetiredIdError, locations


def fill(path, answers):
    book = openpyxl.load_workbook(path)
    header = [cell.value for cell in book.active[1]]
    for row in book.active.iter_rows(min_row=2):
        for name, value in answers.get(row[0].value, {}).items():
            row[header.index(name)].value = value
    book.save(path)


def test_one_correction_from_sheet_to_new_release(run, tmp_path, monkeypatch):
    """The walk-through of docs/curating.md."""
    monkeypatch.chdir(tmp_path)
    run("hwsd-build", "init", "mine")
    settings = tmp_path / "mine" / "inventory.toml"
    settings.write_text(settings.read_text().replace('version = "', 'version = "next-'))
    sheet = "mine/corrections.mother.xlsx"
    run("hwsd-build", "sheet", "mother.n", "--corrections", "--annotations", "mine", "--out", sheet)
    fill(sheet, {"mother%1:27:00::": {"headword": 1, "author": "Ana", "reason": "a metaphor"}})

    locked = run("hwsd-build", "release", "--annotations", "mine", "--locked", status=2)
    assert "out of date" in locked.err
    run("hwsd-build", "release", "--annotations", "mine", "--out", "next")
    run("hwsd-build", "validate", "next/inventory.parquet", "--previous", locations.INVENTORY)
    changes = run("hwsd-build", "diff", locations.INVENTORY, "next").out
    assert "- `mother.n.h.01`, `mother.n.h.02` -> `mother.n.h.03`" in changes
    assert "mother.n.h.03" in (tmp_path / "mine" / "ids.tsv").read_text()
    with pytest.raises(RetiredIdError, match=r"mother\.n\.h\.03"):
        Inventory("next").get_homonym("mother.n.h.01")
    differences = run("hwsd-build", "compare", "next", "--json").json()["differences"]
    assert [difference["entry"] for difference in differences] == ["mother.n"]


def release(run, *options, status=0):
    return run("hwsd-build", "release", "--annotations", "mine", *options, status=status)


def revise(version, correction=None):
    """Give the folder a version, and at most one correction."""
    settings = Path("mine/inventory.toml")
    settings.write_text(re.sub("version = .*", f'version = "{version}"', settings.read_text()))
    lines = ["sense_key,headword,author,reason", f"{correction},ana,why" if correction else ""]
    Path("mine/corrections.csv").write_text("\n".join(lines))


def mole_ids(folder):
    return sorted(homonym.id[-2:] for homonym in Inventory(folder).get_homonyms("mole"))


@pytest.mark.parametrize("has_history", [True, False])
@pytest.mark.parametrize("lost", [True, False])
def test_a_lost_or_restored_ledger_stops_the_next_release(run, moles, lost, has_history):
    release(run)
    first = (moles / "ids.tsv").read_bytes()
    revise("1.1", "mole%1:13:00::,2")
    release(run)
    assert mole_ids("release") == ["01", "04", "05", "06"]
    (moles / "ids.tsv").unlink() if lost else (moles / "ids.tsv").write_bytes(first)
    if not has_history:
        (moles / "releases.tsv").unlink()
    revise("1.2", "mole%1:07:00::,1")
    before = contents(Path())
    out = "fresh" if has_history else "release"
    assert "restore it from version control" in release(run, "--out", out, "--force", status=2).err
    assert contents(Path()) == before


def test_a_version_gets_no_second_contents(run, moles):
    release(run)
    release(run)
    dictionary = moles / "dictionary.tsv"
    dictionary.write_bytes(dictionary.read_bytes().replace(b"sauce", b"dish"))
    assert "both inventories are mine 1.0, but they differ in label" in release(run, status=2).err
    assert "mine 1.0 has been released with other" in release(run, "--out", "b", status=2).err
    (moles / "releases.tsv").unlink()
    release(run, "--out", "b")
    assert (
        "E112"
        in run(
            "hwsd-build", "validate", "b/inventory.parquet", "--previous", "release", status=1
        ).out
    )


def test_a_copy_of_the_bundled_annotations_needs_its_own_version_and_its_ledger(
    run, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    run("hwsd-build", "init", "mine")
    Path("mine/corrections.2.csv").write_text(
        "sense_key,headword,author,reason\nmother%1:27:00::,1,a,b"
    )
    assert "cannot follow the bundled inventory" in release(run, status=2).err
    Path("mine/ids.tsv").unlink()
    assert "ids.tsv is missing" in release(run, status=2).err


def test_a_trial_records_nothing(run, moles):
    release(run)
    for correction, ids in (
        ("mole%1:13:00::,2", "01 04 05 06"),
        ("mole%1:07:00::,1", "02 03 05 06"),
    ):
        revise("1.0", correction)
        before = contents(moles)
        release(run, "--trial")
        assert (mole_ids("trial"), contents(moles)) == (ids.split(), before)
        assert Inventory("trial").metadata["version"].startswith("1.0+trial.")
    assert "a trial cannot replace" in release(run, "--trial", "--out", "release", status=2).err


def test_restoring_the_ledger_undoes_a_release_that_nobody_used(run, moles):
    release(run)
    first, ledger = contents(Path("release")), (moles / "ids.tsv").read_bytes()
    revise("1.1", "mole%1:13:00::,2")
    release(run, "--out", "next")
    revise("1.0")
    (moles / "ids.tsv").write_bytes(ledger)
    release(run)
    assert contents(Path("release"))[Path("inventory.tsv")] == first[Path("inventory.tsv")]

    history = moles / "releases.tsv"
    history.write_text("".join(history.read_text().splitlines(True)[:-1]))
    revise("1.1", "mole%1:07:00::,1")
    release(run)
    assert mole_ids("release") == ["02", "03", "05", "06"]


def test_an_edited_release_is_replaced_only_by_force(run, moles):
    release(run)
    written = Path("release/README.md").read_bytes()
    Path("release/README.md").write_text("my words")
    assert "--force" in release(run, status=2).err
    assert Path("release/README.md").read_text() == "my words"
    release(run, "--force")
    assert Path("release/README.md").read_bytes() == written
