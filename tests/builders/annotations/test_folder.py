import shutil
from pathlib import Path

import openpyxl
import pytest

from hwsd_resource import InputError
from hwsd_resource.store.parquet import read_inventory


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


@pytest.mark.parametrize("way", SAVED)
def test_files_as_people_save_them(team, way):
    clean = team.build()
    for path in sorted(team.folder.rglob("[!i]*.tsv")):
        path.write_bytes(SAVED[way](path.read_text("utf-8")))
    assert team.build().equals(clean)


def test_workbooks_with_numbers_and_a_notes_tab(team):
    clean = team.build()
    for path in sorted(team.folder.rglob("[!i]*.tsv")):
        book = openpyxl.Workbook()
        book.active.append(["Notes"])
        page = book.create_sheet("work")
        page.append(["A title"])
        for line in path.read_text("utf-8").splitlines():
            page.append([float(cell) if cell.isdigit() else cell for cell in line.split("\t")])
        book.save(path.with_suffix(".xlsx"))
        path.unlink()
    assert team.build().equals(clean)


def test_windows_1252_is_read(team):
    clean = team.build()
    path = team.folder / "dictionary.tsv"
    path.write_bytes(path.read_text("utf-8").encode("cp1252"))
    assert team.build().equals(clean)


def test_a_sorted_sheet_keeps_its_votes(run, moles, samples):
    clean = run("hwsd-build", "agreement", "--annotations", moles, "--json").json()
    shutil.copy(samples / "ben.sorted.csv", moles / "annotators/ben.csv")
    assert run("hwsd-build", "agreement", "--annotations", moles, "--json").json() == clean
    assert clean["overall"]["kappa"] == pytest.approx(0.82, abs=0.005)


def test_every_table_may_be_sorted_with_its_header(team):
    clean = team.build()
    for path in [
        team.folder / "dictionary.tsv",
        team.folder / "corrections.tsv",
        *team.folder.glob("annotators/*"),
    ]:
        lines = sorted(path.read_text("utf-8").splitlines())
        path.write_text("\n".join(["Exported by\tAna", *lines]), "utf-8")
    assert team.build().equals(clean)


@pytest.mark.parametrize(
    ("sample", "key"),
    [("corrections.sorted.tsv", "bass%1:13:02::"), ("corrections.cp1252.csv", "mole%1:05:00::")],
)
def test_saved_corrections_are_applied(run, moles, samples, sample, key):
    shutil.copy(samples / sample, moles)
    run("hwsd-build", "release", "--annotations", moles)
    senses = read_inventory("release/inventory.parquet").to_pylist()
    assert [row["sense_key"] for row in senses if row["provenance"] == "correction"] == [key]


def test_a_worksheet_with_another_header_is_named(team, samples):
    shutil.copy(samples / "corrections.two-sheets.xlsx", team.folder)
    with pytest.raises(InputError, match=r"\[week2\]:1: this worksheet would not be read"):
        team.build()


@pytest.mark.parametrize(
    "name",
    [
        "week2/corrections.tsv",
        "annotators/old/ana.csv",
        "corrections.tab",
        "annotators/ana.tsv.gz",
        "annotators/ana",
        "more.tsv.xz",
        "fixes.data",
        "readme.tsv",
        "ids.old.tsv",
    ],
)
def test_a_table_that_would_not_be_read_is_named(team, name):
    (team.folder / name).parent.mkdir(exist_ok=True)
    team.append(name, "sense_key\theadword", "list%2:32:00::\t2")
    with pytest.raises(InputError, match=f"{Path(name).name}: this .* read"):
        team.build()


def test_documents_records_and_releases_may_be_in_the_folder(team):
    clean = team.build()
    for name in (
        "README.txt",
        "CHANGES.md",
        "ids.tsv.bak",
        ".git/a.tsv",
        "screening/a.tsv",
        "release/SHA256SUMS",
        "release/inventory.tsv",
    ):
        (team.folder / name).parent.mkdir(exist_ok=True)
        team.append(name, "list%2:32:00::\t2")
    assert team.build().equals(clean)


@pytest.mark.parametrize(
    ("declared", "file", "name"),
    [
        ("j.smith", "J.Smith.week2.tsv", "j.smith"),
        ('"ana.b"', "ana.b.tsv", "ana.b"),
        ('"jos\xe9"', "jose\u0301.tsv", "jos\xe9"),
        ('"jose\u0301"', "jos\xe9.tsv", "jos\xe9"),
    ],
)
def test_an_annotator_matches_their_file(team, declared, file, name):
    team.replace("inventory.toml", "cai =", f"{declared} =")
    (team.folder / "annotators/cai.tsv").rename(team.folder / "annotators" / file)
    assert team.row("bass%1:05:00::")["votes"] == [{"annotator": name, "headword": "fish"}]


def test_a_u2_label_needs_its_group(team):
    team.append("u2.tsv", "pike%1:06:02::\t\t\tspike")
    with pytest.raises(InputError, match=r"u2.tsv:4: .* but no group"):
        team.build()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"1.0"', "1.0", r'set version = "...", in quotes \(such as "1.2"\)'),
        ('"team"', '"team\\n"', "set name ="),
        ("licence", "license", "unknown setting license; the settings are .*licence"),
        ('credit = "The test team"', "", "set credit = .*whom users must credit"),
        ("format = 1", "format = 99", "upgrade the package"),
        ("[annotators]", "annotators = 3\n[x]", "annotators must be a table"),
    ],
)
def test_a_bad_setting_is_explained(team, old, new, message):
    team.replace("inventory.toml", old, new)
    with pytest.raises(InputError, match=message):
        team.build()
