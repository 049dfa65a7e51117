import errno
import gzip
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import jsonschema
import pyarrow as pa
import pytest

from conftest import contents
from hwsd_builders import checks as inventory_checks
from hwsd_exports import checks as release_checks
from hwsd_exports.formats.registry import FORMATS, Format
from hwsd_exports.release import write_release
from hwsd_exports.view import View
from hwsd_resource import InputError
from hwsd_resource.store.parquet import METADATA_KEY, write_inventory


def write(team, out):
    write_release(View(team.build()), out, lambda: None)
    return out


def test_all_exports_hold_the_same_map(release, run):
    readable = [name for name, format in FORMATS.items() if format.read_pairs]
    exports = {path.name for path in release.glob("inventory.*")}
    assert set(readable) == exports - {"inventory.parquet", "inventory.schema.json"}
    assert run("hwsd-build", "validate", release, "--json").json() == {"valid": True, "faults": []}


def test_the_json_meets_its_schema(release):
    schema = json.loads((release / "inventory.schema.json").read_bytes())
    document = json.loads((release / "inventory.json").read_bytes())
    jsonschema.validate(document, schema)
    assert sum(len(homonym["senses"]) for homonym in document["homonyms"]) == 206_941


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
from hwsd_exports.release import View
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


def edited(table, **cells):
    first, *rest = sorted(table.to_pylist(), key=lambda row: row["sense_key"] != "list%2:32:00::")
    return pa.Table.from_pylist([{**first, **cells}, *rest], table.schema)


def retiring(table, name):
    metadata = json.loads(table.schema.metadata[METADATA_KEY])
    metadata["retired"] = {name: {"version": "1", "reason": "split", "successors": ["x.n.h.01"]}}
    return table.replace_schema_metadata({METADATA_KEY: json.dumps(metadata)})


INVENTORY_FAULTS = {
    "E101": lambda table: table[1:],
    "E102": lambda table: pa.concat_tables([table, table[:1]]),
    "E103": lambda table: edited(table, sense_key="list%2:99:00::"),
    "E104": lambda table: edited(table, offset=1),
    "E105": lambda table: edited(table, homonym_id=None),
    "E106": lambda table: edited(table, homonym_id="pike.n.h.09", label="other"),
    "E107": lambda table: edited(table, label="other"),
    "E108": lambda table: edited(table, provenance="guess"),
    "E109": lambda table: edited(table, homonym_id="list.v.h.09"),
    "E110": lambda table: retiring(table, "list.v.h.01"),
}


@pytest.mark.parametrize("code", INVENTORY_FAULTS)
def test_inventory_checks(team, code):
    faults = inventory_checks.check_inventory(INVENTORY_FAULTS[code](team.build()), team.wordnet)
    assert {found for found, _ in faults} == {code} | ({"E101"} if code == "E103" else set())


def test_validate_lists_every_fault_of_a_release(team, tmp_path):
    out = write(team, tmp_path / "out")
    (out / "shapes.ttl").unlink()
    (out / "extra.txt").touch()
    text = (out / "inventory.json").read_text("utf-8")
    (out / "inventory.json").write_text(text.replace('"word"', '"thing"', 1), "utf-8")
    rdf = gzip.decompress((out / "inventory.ttl.gz").read_bytes())
    (out / "inventory.ttl.gz").write_bytes(gzip.compress(rdf.replace(b'"list.v.h.02"', b'"x"')))
    (out / "inventory.xml.gz").write_bytes(b"cut")
    faults = [*release_checks.check_files(out), *release_checks.check_contents(team.build(), out)]
    assert sorted(code for code, _ in faults) == [
        *("E201", "E202", "E202", "E202", "E203", "E204", "E205", "E205")
    ]


def test_validate_command_fails_on_faults(inventory, tmp_path, run):
    write_inventory(inventory[2:], tmp_path / "x.parquet")
    assert run("hwsd-build", "validate", tmp_path / "x.parquet", status=1).out.count("E101") == 2
    (tmp_path / "x.parquet").write_bytes(b"PAR1")
    assert "E100" in run("hwsd-build", "validate", tmp_path / "x.parquet", status=1).out
