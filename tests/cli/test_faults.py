"""Full disks, rival runs and damaged files end in a right result or one message."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from conftest import BIN, STORED, TEAM, contents
from hwsd_cli.main import hwsd, hwsd_build
from hwsd_resource.store.parquet import METADATA_KEY, read_inventory, write_inventory
from limits import full_disk, visible
from small_corpora import own_corpora

INVENTORY = STORED / "inventory.parquet"
SMALL = f"--inventory {INVENTORY}"
COUNT = "SELECT(COUNT(*)AS?n){?h(wn:index)?lemma}"


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HWSD_CACHE", str(tmp_path / "cache"))
    own_corpora(tmp_path)


@pytest.mark.parametrize(
    "command",
    [
        f"hwsd-build release --annotations {TEAM} --out out",
        "hwsd-build init out",
        f"hwsd-build sheet --annotations {TEAM} --out out.xlsx",
        "hwsd-build sheet break take --out out.tsv",
        f"hwsd-build remap a.data.xml --out out {SMALL}",
        f"hwsd sparql {COUNT} {SMALL}",
        f"hwsd browse --no-open {SMALL}",
    ],
    ids=lambda command: " ".join(command.split()[1:3]),
)
def test_a_full_disk_leaves_nothing_half_written(command, tmp_path, capsys):
    program, *arguments = command.replace(str(INVENTORY), "copy.parquet").split()
    shutil.copyfile(INVENTORY, "copy.parquet")
    main, before = {"hwsd": hwsd, "hwsd-build": hwsd_build}[program], visible(tmp_path)
    with full_disk(2500):
        status = main(arguments)
    assert status == 2
    assert "File too large" in capsys.readouterr().err
    assert visible(tmp_path) == before
    if "release" not in arguments:  # which other tests write often enough
        assert main(arguments) == 0


def together(program, *arguments):
    command = [BIN / program, *map(str, arguments)]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    first, second = ((run.communicate(timeout=120)[0], run.returncode) for run in runs)
    assert first == second
    assert first[1] == 0
    return first[0]


def test_two_runs_share_a_cache_or_an_output_folder(run):
    assert "tilt" in together("hwsd", "lookup", "list", *SMALL.split())
    assert together("hwsd", "sparql", COUNT, *SMALL.split()).count("\n") == 3
    together("hwsd-build", "remap", "a.data.xml", "--out", "shared", *SMALL.split())
    run("hwsd-build", "remap", "a.data.xml", "--out", "alone", *SMALL.split())
    assert visible(Path("shared")) == visible(Path("alone"))


@pytest.mark.parametrize("command", ["lookup list", f"sparql {COUNT}", "browse --no-open"])
def test_a_truncated_cache_is_made_again(run, command):
    arguments = [*command.split(), "--inventory", shutil.copyfile(INVENTORY, "copy.parquet")]
    expected = run("hwsd", *arguments).out
    largest = max(contents(Path("cache")).items(), key=lambda item: len(item[1]))
    os.truncate("cache" / largest[0], len(largest[1]) // 2)
    assert run("hwsd", *arguments).out == expected
    assert max(map(len, contents(Path("cache")).values())) > 0.9 * len(largest[1])


def test_a_whole_cache_is_reused(run):
    assert "Loading" in run("hwsd", "sparql", COUNT, *SMALL.split()).err
    assert [run("hwsd", "sparql", COUNT, *SMALL.split()).err for _ in range(2)] == ["", ""]


@pytest.mark.parametrize(
    "command",
    [
        "hwsd lookup bank --inventory",
        "hwsd tag a.data.xml --inventory",
        "hwsd sparql homonyms-of-word --inventory",
        "hwsd browse --no-open --inventory",
        "hwsd-build release --inventory",
        "hwsd-build validate --previous",
        "hwsd-build compare",
        f"hwsd-build diff {INVENTORY}",
        "hwsd-build remap a.data.xml --out out --inventory",
        "hwsd-build split --inventory",
        "hwsd-build score a.data.xml a.gold.key.txt --inventory",
        "hwsd-build train hd --out out --inventory",
        "hwsd-build predict system a.data.xml --out out --inventory",
        "hwsd-build tagger --out out.safetensors --inventory",
    ],
    ids=lambda command: command.split()[1],
)
def test_a_truncated_or_newer_inventory(run, command):
    Path("cut.parquet").write_bytes(INVENTORY.read_bytes()[:-100])
    assert "cut.parquet as an inventory" in run(*command.split(), "cut.parquet", status=2).err
    table = read_inventory(INVENTORY)
    newer = {**json.loads(table.schema.metadata[METADATA_KEY]), "format_version": 99, "new": 1}
    write_inventory(table.replace_schema_metadata({METADATA_KEY: json.dumps(newer)}), "new.parquet")
    assert "upgrade the package" in run(*command.split(), "new.parquet", status=2).err
