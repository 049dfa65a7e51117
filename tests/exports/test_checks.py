import gzip
import json

import pyarrow as pa
import pytest

from hwsd_builders.audit import checks as inventory_checks
from hwsd_exports import checks as release_checks
from hwsd_exports.release import write_release
from hwsd_exports.view import View
from hwsd_resource.store.parquet import METADATA_KEY, write_inventory


def write(team, out, force=False):
    write_release(View(team.build()), out, lambda: None, force)
    return out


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


def test_E206_a_data_package_that_breaks_its_schema(team, tmp_path):
    path = write(team, tmp_path / "out") / "datapackage.json"
    path.write_text(path.read_text().replace('"integer"', '"whole"', 1))
    ((code, message),) = release_checks.check_contents(team.build(), path.parent)
    assert code == "E206"
    assert "resources/0/schema/fields/3/type: 'whole'" in message
