"""Files as people save them give a clean file's result, through each command that reads them."""

import shutil
from pathlib import Path

import pytest

from conftest import STORED, TEAM
from small_corpora import own_corpora

SMALL = f"--inventory {STORED / 'inventory.parquet'}"
TRAINING = f"--model {STORED / 'lmgc'} --train a.data.xml --dev b.data.xml --epochs 1 --json"
COMMANDS = [
    "release --annotations team --out out/release",
    "agreement --annotations team --json",
    "sheet --annotations team --entries entries.txt --corrections --out out/sheet.tsv",
    f"compare groups.tsv --json {SMALL}",
    f"remap a.data.xml --out out {SMALL}",
    f"score a.data.xml a.gold.key.txt --json {SMALL}",
    f"score a.gold.key.txt a.gold.key.txt --json {SMALL}",
    f"train hd --out out/system {TRAINING} {SMALL}",
    f"train lmgc --out out/system {TRAINING} {SMALL}",
    f"predict {STORED / 'lmgc'} a.data.xml --out out/keys.txt {SMALL}",
]


def save_again(path):
    """From Windows, in UTF-16; tables also get a title, semicolons, capitals and empty rows."""
    lines = path.read_text("utf-8").splitlines()
    if path.suffix == ".tsv":
        lines = ["Our notes", "", lines[0].upper(), *lines[1:], "\t\t"]
        lines = [line.replace("\t", ";") for line in lines]
    elif path.name.endswith(".key.txt"):
        lines = ["My system", "", *(line.replace(" ", ";") for line in lines), ""]
    path.write_bytes("\r\n".join(lines).encode("utf-16"))


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch, small_snapshot):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(TEAM, "team")
    own_corpora(tmp_path)
    Path("entries.txt").write_text("list.v\npike\n")
    Path("groups.tsv").write_text("sense_key\thomonym_id\nlist%2:32:00::\t1\nlist%2:38:01::\t1\n")


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command.split()[0])
def test_the_result_is_a_clean_files(run, tmp_path, command):
    def result():
        printed = run("hwsd-build", *command.split()).out
        texts = [path for path in Path("out").rglob("*") if path.suffix in (".tsv", ".txt")]
        written = {path: path.read_bytes() for path in texts}
        shutil.rmtree("out", ignore_errors=True)
        return printed, written

    clean = result()
    for path in tmp_path.rglob("[!.]*.*"):
        save_again(path)
    assert result() == clean


@pytest.mark.parametrize(
    ("name", "left", "command", "message"),
    [
        ("entries.txt", "", COMMANDS[2], "lists no entry"),
        ("groups.tsv", "sense_key\thomonym_id", COMMANDS[3], "no rows under its header"),
        ("a.gold.key.txt", "", COMMANDS[4], "has no lines"),
    ],
)
def test_what_a_failed_export_leaves_is_named(run, name, left, command, message):
    Path(name).write_text(left)
    assert message in run("hwsd-build", *command.split(), status=2).err
