import errno
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jsonschema
import pytest

from conftest import contents
from hwsd_exports import checks as release_checks
from hwsd_exports.formats.registry import FORMATS, Format
from hwsd_exports.release import write_release
from hwsd_exports.view import View
from hwsd_resource import InputError
from hwsd_resource._io.atomic import sha256_of


def write(team, out, force=False):
    write_release(View(team.build()), out, lambda: None, force)
    return out


@pytest.mark.slow
def test_all_exports_hold_the_same_map(release, run):
    readable = [name for name, format in FORMATS.items() if format.read_back]
    exports = {path.name for path in release.glob("inventory.*")}
    assert set(readable) == exports - {"inventory.parquet", "inventory.schema.json"}
    assert run("hwsd-build", "validate", release, "--json").json() == {"valid": True, "faults": []}


@pytest.mark.slow
def test_the_json_meets_its_schema(release):
    schema = json.loads((release / "inventory.schema.json").read_bytes())
    document = json.loads((release / "inventory.json").read_bytes())
    jsonschema.validate(document, schema)
    assert sum(len(homonym["senses"]) for homonym in document["homonyms"]) == 206_941


@pytest.mark.slow
def test_another_process_writes_the_same_bytes(release, tmp_path):
    code = "import sys; from hwsd_cli.main import hwsd_build; sys.exit(hwsd_build())"
    subprocess.run([sys.executable, "-c", code, "release"], cwd=tmp_path, check=True)
    assert (tmp_path / "release/SHA256SUMS").read_bytes() == (release / "SHA256SUMS").read_bytes()


def test_a_failed_release_leaves_the_previous_one(team, tmp_path, monkeypatch):
    before = contents(write(team, tmp_path / "out"))

    def full_disk(view, path):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setitem(FORMATS, "inventory.tsv", Format("", full_disk))
    team.replace("dictionary.tsv", "enumerate", "itemise")
    with pytest.raises(OSError, match="No space"):
        write(team, tmp_path / "out")
    assert contents(tmp_path / "out") == before
    assert not list(tmp_path.glob(".out*draft"))


def test_a_killed_release_leaves_the_previous_one(team, tmp_path):
    out = write(team, tmp_path / "out")
    before = contents(out)
    code = """
import os, signal, sys, pathlib
from hwsd_exports.release import write_release
from hwsd_exports.view import View
from hwsd_resource.store.parquet import read_inventory
out = pathlib.Path(sys.argv[1])
write_release(View(read_inventory(out / "inventory.parquet")), out, lambda: os.kill(os.getpid(), 9))
"""
    assert subprocess.run([sys.executable, "-c", code, out]).returncode == -9
    assert contents(out) == before

    out.rename(tmp_path / ".out.hwsd-previous")  # as if killed between the two renames
    with pytest.raises(ZeroDivisionError):
        write_release(View(team.build()), out, lambda: 1 / 0)
    assert contents(out) == before


def test_two_writers_take_turns(team, tmp_path):
    view, out = View(team.build()), tmp_path / "out"
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: write_release(view, out, lambda: None), range(3)))
    assert not list(release_checks.check_files(out))


def test_only_a_release_is_overwritten(team, tmp_path, run, monkeypatch):
    before = contents(team.folder)
    assert "not a release" in run("hwsd-build", "release", "--out", team.folder, status=2).err
    assert contents(team.folder) == before
    out = write(team, tmp_path / "out")
    monkeypatch.chdir(out)
    with pytest.raises(InputError, match="in use"):
        write(team, out)
    monkeypatch.chdir(tmp_path)
    (out / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match=r"notes\.txt"):
        write(team, out)
    with pytest.raises(InputError, match="is a file"):
        write(team, out / "notes.txt")
    assert (out / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["README.md", "browser/0.js", "SHA256SUMS"])
def test_an_edit_is_replaced_only_by_force(team, tmp_path, name):
    out = write(team, tmp_path / "out")
    before = contents(out)
    assert contents(write(team, out)) == before
    (out / name).write_bytes(edit := (out / name).read_bytes() + b"# mine\n")
    with pytest.raises(InputError, match=f"{name} has been edited.*--force"):
        write(team, out)
    assert (out / name).read_bytes() == edit
    assert contents(write(team, out, force=True)) == before


def test_force_keeps_what_was_added_even_if_it_is_listed(team, tmp_path):
    out = write(team, tmp_path / "out")
    before = contents(out)
    (out / "queries/mine.rq").write_text("ASK {}")
    with (out / "SHA256SUMS").open("a") as file:
        file.write(f"{sha256_of(out / 'queries/mine.rq')}  queries/mine.rq\n")
    with pytest.raises(InputError, match=r"mine\.rq, which is not part"):
        write(team, out)
    assert contents(write(team, out, force=True)) == {**before, Path("queries/mine.rq"): b"ASK {}"}


def test_force_deletes_nothing_in_a_folder_that_is_no_release(team, tmp_path):
    out = tmp_path / "thesis"
    (out / "inventory.tsv").mkdir(parents=True)
    for name in ("README.md", "chapter.tex"):
        (out / name).write_text("mine")
    before = contents(out)
    with pytest.raises(InputError, match="in the way"):
        write(team, out, force=True)
    assert contents(out) == before
    (out / "inventory.tsv").rmdir()
    expected = {**contents(write(team, tmp_path / "out")), Path("chapter.tex"): b"mine"}
    assert contents(write(team, out, force=True)) == expected
