import csv
import gzip
import os
import pickle
import subprocess

import openpyxl
import pytest

from conftest import TEAM, program
from hwsd_builders.published import import_published
from hwsd_resource import InputError, Inventory, RetiredIdError, locations
from hwsd_resource._io.spreadsheets import read_rows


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


def test_nothing_is_overwritten(run, team):
    assert "not empty" in run("hwsd-build", "init", team.folder, status=2).err
    assert "exists" in run("hwsd-build", "sheet", "--out", team.folder / "u2.tsv", status=2).err


def entries_of(path):
    return {row["entry"] for row in read_rows(path, ["entry"])}


def test_a_split_shares_the_papers_sample_and_divides_the_rest(run, tmp_path):
    for out in ("a", "b"):
        run("hwsd-build", "sheet", "--split", "ana,ben,cai", "--out", tmp_path / out)
    assert (tmp_path / "a/ana.tsv").read_bytes() == (tmp_path / "b/ana.tsv").read_bytes()
    ana, ben, cai = map(entries_of, sorted((tmp_path / "a").iterdir()))
    assert ana & ben == ana & cai == ben & cai
    assert len(ana & ben) == round(0.3 * len(ana | ben | cai))
    assert abs(len(ana) - len(cai)) <= 1
    assert "model-a" not in (tmp_path / "a/ana.tsv").read_text("utf-8")


def test_sheets_of_disputed_listed_and_ungrouped_senses(run, team, tmp_path):
    def sheet(*options):
        out = tmp_path / f"{options[0]}.csv"
        run("hwsd-build", "sheet", *options, "--annotations", team.folder, "--out", out)
        return out

    assert entries_of(sheet("--disputed")) == {"list.v", "pike.n"}
    (tmp_path / "list.txt").write_text("Entry\r\n\r\nBass.n;0.3\r\nNew York\r\n")
    assert entries_of(sheet("--entries", tmp_path / "list.txt")) == {"bass.n", "new_york.n"}
    (team.folder / "u2.tsv").unlink()
    keys = [row["sense_key"] for row in read_rows(sheet("--u2"), ["sense_key", "group"])]
    assert keys == ["pike%1:06:01::", "pike%1:06:02::"]


@pytest.mark.parametrize(("written", "saved"), [("xlsx", "csv"), ("csv", "xlsx"), ("xlsx", "xlsx")])
def test_text_stays_text_through_libreoffice(run, team, tmp_path, written, saved):
    team.replace("dictionary.tsv", "low voice", "=SUM(A1)")
    sheet = tmp_path / f"sheet.{written}"
    entries = ["bass.n", "9/11", "'hood", "true.n", "1.n", "july_4"]
    run("hwsd-build", "sheet", *entries, "--annotations", team.folder, "--out", sheet)
    target = {"csv": "csv:Text - txt - csv (StarCalc):59,34,76", "xlsx": "xlsx"}[saved]
    command = [program("soffice"), f"-env:UserInstallation={(tmp_path.parent / 'office').as_uri()}"]
    command += ["--headless", "--convert-to", target, "--outdir", tmp_path / "saved", sheet]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    columns = ["sense_key", "entry", "definition", "examples", "headwords"]
    before, after = (
        [[row[name] for name in columns] for row in read_rows(path, columns)]
        for path in (sheet, tmp_path / "saved" / f"sheet.{saved}")
    )
    assert after == before
    assert any("=SUM(A1)" in row[4] for row in after)


def test_compare_counts(run, tmp_path):
    with (tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=";").writerows(
            [
                ("Homonym ID", "Sense Key"),
                *[("x", "list%2:32:00::"), ("y", "list%2:38:00::")],
                *[("x", "bass%1:07:01::"), ("x", "bass%1:05:00::")],
            ]
        )
    stored = TEAM.parent / "inventory.parquet"
    report = run("hwsd-build", "compare", tmp_path / "a.csv", stored, "--json").json()
    assert report["classes"][-1] == {
        **{"case": "lower-case", "pos": "all", "entries": 2, "identical": 1, "a_splits": 1},
        **{"both_split": 1, "identical_where_a_splits": 1, "a_whole": 1, "only_b_splits": 1},
    }
    assert "bass.n   A: 1 8   B: 1 | 8" in run("hwsd-build", "compare", tmp_path / "a.csv").out


def test_importing_the_published_sample(data, run, tmp_path):
    sample, out = data / "reference" / "wn_homonyms.sample.pkl", tmp_path / "paper.parquet"
    assert (
        "154,291 entries that the file lacks"
        in run("hwsd-build", "import", sample, "--out", out).out
    )
    table = Inventory(out).load_table().dropna(subset="published_id")
    published = pickle.loads(sample.read_bytes())
    assert {
        (f"{row.lemma}.{row.pos}", row.published_id, row.synset) for row in table.itertuples()
    } == {
        (e, i, s) for e, ids in published.items() for i, synsets in ids.items() for s, _ in synsets
    }
    assert table["homonym_id"].nunique() == sum(map(len, published.values()))

    run("hwsd-build", "release", "--inventory", out, "--out", tmp_path / "release")
    for name in (
        "README.md",
        "LICENSE.txt",
        "datapackage.json",
        "inventory.json",
        "inventory.html",
    ):
        text = (tmp_path / "release" / name).read_text("utf-8")
        assert "CC-BY-NC-SA-4.0" in text
        assert "Lorenzo Proietti" in text
    for name in ("inventory.ttl.gz", "inventory.nt.gz", "inventory.xml.gz"):
        with gzip.open(tmp_path / "release" / name) as file:
            head = file.read(20_000)
        assert b"licenses/by-nc-sa/4.0" in head
        assert b"Lorenzo Proietti" in head


class Call:
    def __reduce__(self):
        return os.mkdir, ("called",)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pickle.dumps(Call()), "names a class or a function"),
        (pickle.dumps(Call(), protocol=0), "names a class or a function"),
        (pickle.dumps({"list.v": {}})[:-3], "not plain pickled data"),
        (pickle.dumps([1]), "does not hold a dictionary"),
        (pickle.dumps({"list.v": {"a": [3]}}), "not shaped like"),
        (pickle.dumps({"list.v": {"a": [("bank.n.01", "")]}}), "no synset 'bank.n.01'"),
    ],
    ids=range(6),
)
def test_only_plain_data_is_imported(small_wordnet, tmp_path, monkeypatch, content, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "x.pkl").write_bytes(content)
    with pytest.raises(InputError, match=message):
        import_published(tmp_path / "x.pkl", small_wordnet)
    assert not (tmp_path / "called").exists()


def test_senses_that_an_imported_entry_lacks_stand_alone(small_wordnet, tmp_path):
    entries = {"list.v": {"tilt.v.h.01": [("list.v.03", ""), ("list.v.04", "")]}}
    (tmp_path / "x.pkl").write_bytes(pickle.dumps(entries))
    imported = import_published(tmp_path / "x.pkl", small_wordnet)
    verbs = [row for row in imported.table.to_pylist() if row["sense_key"].startswith("list%2")]
    assert [row["homonym_id"][-1] for row in verbs] == list("12334")
    assert (imported.entries, imported.missing_senses) == (1, 3)
