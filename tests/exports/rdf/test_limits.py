"""Input beyond a stated limit gets one message. The limits are lowered to meet small files."""

import subprocess

import pytest

from conftest import BIN, STORED
from hwsd_exports.rdf import query
from limits import LIMIT, text


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_long_query(run, monkeypatch):
    monkeypatch.setattr(query, "MAX_BYTES", 100)
    assert LIMIT in run("hwsd", "sparql", text("a.rq", "ASK {}" + " " * 100), status=2).err


@pytest.mark.parametrize(
    "expression", [f"{'STR(' * 99}1{')' * 99}", f"{'1+' * 10**5}1"], ids=["nested", "chained"]
)
def test_a_query_that_would_overflow_the_stack(expression):
    """In a process of its own, which the overflow would kill."""
    command = [BIN / "hwsd", "sparql", text("a.rq", f"ASK {{ FILTER({expression}) }}")]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout) == (2, "")
    assert LIMIT in result.stderr


def test_large_ordinary_queries_are_within_the_limits(run):
    keys = " ".join(f'("word-{n}.(a)" <http://example.org/{n}/a.b#c>)' for n in range(20_000))
    query = f"SELECT (COUNT(*) AS ?n) {{ VALUES (?a ?b) {{ {keys} }} FILTER({'1+' * 1900}1) }}"
    options = ["--inventory", STORED / "inventory.parquet", "--format", "csv"]
    assert run("hwsd", "sparql", query, *options).out.split() == ["n", "20000"]
