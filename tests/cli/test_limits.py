"""Every command refuses a file by its size, under a memory cap that reading it would burst."""

import os
import subprocess

import pytest

from conftest import BIN
from limits import LIMIT, text

MEMORY_CAP = 3 * 2**30


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "hwsd-build compare a.tsv",
        "hwsd-build sheet --out a.tsv --entries a.txt",
        "hwsd-build score gold.txt a.txt",
        "hwsd-build remap --out out a.data.xml",
        "hwsd-build import a.pkl",
        "hwsd sparql a.rq",
    ],
)
def test_a_huge_file_is_not_read(command, tmp_path, monkeypatch):
    resource = pytest.importorskip("resource")
    monkeypatch.chdir(tmp_path)
    text("gold.txt", "t0 list%2:32:00::")
    program, *options, name = command.split()
    os.truncate(text(name, ""), 5 * 2**30)  # sparse, so it takes no room
    result = subprocess.run(
        [BIN / program, *options, name],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP)),
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (result.returncode, result.stdout) == (2, ""), result.stderr
    assert LIMIT in result.stderr
    assert "Traceback" not in result.stderr
