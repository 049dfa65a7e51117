"""Input beyond a stated limit gets one message, under a memory cap that it would burst."""

import os
import resource
import shutil
import struct
import subprocess
import zipfile
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from conftest import BIN, STORED, TEAM

MEMORY_CAP = 3 * 2**30
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
EXPANDING = f'<!DOCTYPE c [<!ENTITY e0 "laugh">{ENTITIES}]>'
SHEET = (
    '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">{}</worksheet>'
)


def sparse(name):
    Path(name).touch()
    os.truncate(name, 5 * 2**30)
    return name


def text(name, content):
    Path(name).write_text(content)
    return name


def bomb(name, member, declared=None):
    """Spaces that unpack to more than any limit; the size in the directory may be a lie."""
    with (
        zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(member, "w") as file,
    ):
        for _ in range(1100):
            file.write(b" " * 2**20)
    if declared:
        data = bytearray(Path(name).read_bytes())
        struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, declared)
        Path(name).write_bytes(data)
    return name


def workbook(sheet):
    openpyxl.Workbook().save("empty.xlsx")
    with zipfile.ZipFile("empty.xlsx") as empty, zipfile.ZipFile("a.xlsx", "w") as archive:
        for name in empty.namelist():
            archive.writestr(name, sheet if name.endswith("sheet1.xml") else empty.read(name))
    return "a.xlsx"


def settings(content):
    shutil.copytree(TEAM, "team")
    text("team/inventory.toml", content)
    return ["agreement", "--annotations", "team"]


def corpus(content):
    text("a.gold.key.txt", "t list%2:32:00::")
    return ["remap", text("a.data.xml", content), "--out", "out"]


def repetitive_inventory():
    """One stored label of 20 kB in each of 400,000 rows."""
    table = pq.read_table(STORED / "inventory.parquet").take([0] * 400_000)
    labels = pa.DictionaryArray.from_arrays([0] * len(table), ["x" * 20_000])
    table = table.set_column(table.column_names.index("label"), "label", labels)
    with pq.ParquetWriter("a.parquet", table.schema, store_schema=False) as writer:
        writer.write_table(table)
        writer.add_key_value_metadata(table.schema.metadata)
    return "a.parquet"


def query(content):
    return ["sparql", text("a.rq", content)]


LIMIT = "over the limit"
CASES = {
    "table": (lambda: ["compare", sparse("a.tsv")], LIMIT),
    "entry list": (lambda: ["sheet", "--entries", sparse("a.txt"), "--out", "a.tsv"], LIMIT),
    "key file": (lambda: ["score", "test", sparse("a.txt")], LIMIT),
    "corpus": (lambda: ["remap", sparse("a.data.xml"), "--out", "out"], LIMIT),
    "pickle": (lambda: ["import", sparse("a.pkl")], LIMIT),
    "settings": (lambda: settings("#" * 2**21), LIMIT),
    "dotted settings": (lambda: settings("a." * 100_000 + "a = 1"), LIMIT),
    "nested settings": (lambda: settings("a = " + "[" * 100_000), "recursion"),
    "zip bomb": (lambda: ["remap", bomb("a.zip", "tagfiles/a.xml"), "--out", "out"], LIMIT),
    "lying zip bomb": (lambda: ["compare", bomb("a.xlsx", "a.xml", 100)], "not a whole zip"),
    "corpus entities": (lambda: corpus(f"{EXPANDING}<c>&e10;</c>"), "entities"),
    "nested corpus": (lambda: corpus("<a>" * 10**6), "nest over 32"),
    "sentence": (lambda: corpus(f"<sentence>{'<wf>a</wf>' * 10**5}</sentence>"), LIMIT),
    "workbook entities": (
        lambda: ["compare", workbook(EXPANDING + SHEET.format("&e10;"))],
        "not a readable .xlsx",
    ),
    "workbook rows": (
        lambda: ["compare", workbook(SHEET.format(f'<sheetData><row r="{10**12}"/></sheetData>'))],
        LIMIT,
    ),
    "inventory": (lambda: ["diff", repetitive_inventory(), "a.parquet"], LIMIT),
    "query": (lambda: ["sparql", sparse("a.rq")], LIMIT),
    "nested query": (lambda: query(f"ASK {{ FILTER({'STR(' * 99}1{')' * 99}) }}"), LIMIT),
    "chained query": (lambda: query(f"ASK {{ FILTER({'1+' * 10**5}1) }}"), LIMIT),
}


@pytest.mark.parametrize("case", CASES)
def test_refused(case, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    prepare, message = CASES[case]
    arguments = prepare()
    result = subprocess.run(
        [BIN / ("hwsd" if arguments[0] == "sparql" else "hwsd-build"), *arguments],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP)),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (result.returncode, result.stdout) == (2, ""), result.stderr
    assert message in result.stderr
    assert "Traceback" not in result.stderr


def test_large_ordinary_queries_are_within_the_limits(run):
    keys = " ".join(f'("word-{n}.(a)" <http://example.org/{n}/a.b#c>)' for n in range(20_000))
    query = f"SELECT (COUNT(*) AS ?n) {{ VALUES (?a ?b) {{ {keys} }} FILTER({'1+' * 1900}1) }}"
    options = ["--inventory", STORED / "inventory.parquet", "--format", "csv"]
    assert run("hwsd", "sparql", query, *options).out.split() == ["n", "20000"]
