import subprocess

import pytest

from conftest import program
from hwsd_resource._io.spreadsheets import read_rows


def test_nothing_is_overwritten(run, team):
    assert "not empty" in run("hwsd-build", "init", team.folder, status=2).err
    assert "exists" in run("hwsd-build", "sheet", "--out", team.folder / "u2.tsv", status=2).err


def entries_of(path):
    return {row["entry"] for row in read_rows(path, ["entry"])}


def test_a_split_shares_the_papers_sample_and_divides_the_rest(run, tmp_path):
    for out in ("a", "b"):
        run("hwsd-build", "sheet", "--split", "ana,ben,cai", "--out", tmp_path / out)
    assert (tmp_path / "a/ana.tsv").read_bytes() == (tmp_path / "b/ana.tsv").read_bytes()
    ana, ben, cai = map(entries_of, sorted((tmp_path / "a").glob("*.tsv")))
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
@pytest.mark.slow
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


@pytest.mark.usefixtures("small_snapshot")
def test_a_sheet_is_replaced_freely_until_it_is_filled(run, team):
    out = team.folder / "corrections.2.tsv"
    options = ["--corrections", "--annotations", team.folder, "--out", out]
    run("hwsd-build", "sheet", "pike.n", *options)
    run("hwsd-build", "sheet", "list.v", *options)
    team.replace(out.name, "\t" * 9 + "\n", "\t1\tana\twhy" + "\t" * 6 + "\n")
    assert "has been edited" in run("hwsd-build", "sheet", "pike.n", *options, status=2).err
    assert entries_of(out) == {"list.v"}
    run("hwsd-build", "sheet", "pike.n", *options, "--force")
    assert entries_of(out) == {"pike.n"}


@pytest.mark.usefixtures("small_snapshot")
def test_a_sheet_goes_through_to_standard_output(run, team):
    out = run(
        "hwsd-build", "sheet", "pike.n", "--annotations", team.folder, "--out", "/dev/stdout"
    ).out
    assert [line.split("\t")[1] for line in out.splitlines()] == ["entry", *["pike.n"] * 5]
