"""Try an installed package's commands, with their output redirected, on any operating system."""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

SMALL_INVENTORY = Path(__file__).resolve().parent.parent / "tests/stored/format-1/inventory.parquet"


def main(folder: Path) -> None:
    """Run the commands in a scratch folder. A wrong answer or exit status raises."""

    def run(program: str, *arguments: str) -> bytes:
        variables = {**os.environ, "HWSD_CACHE": str(folder / "cache")}
        command = [shutil.which(program) or program, *arguments]
        return subprocess.check_output(command, cwd=folder, env=variables)

    homonyms = json.loads(run("hwsd", "lookup", "bank", "--json"))
    assert homonyms[0]["id"] == "bank.n.h.01"
    query = 'SELECT ?word { BIND ("\\u0161um" AS ?word) }'
    table = run("hwsd", "sparql", query, "--format", "csv", "--inventory", str(SMALL_INVENTORY))
    assert table == "word\r\nšum\r\n".encode(), table
    for _ in range(2):  # the second replaces the first
        run("hwsd-build", "release", "--locked")
    assert json.loads(run("hwsd-build", "validate", "release", "--json"))["valid"]
    address = run("hwsd", "browse", "--no-open", "--inventory", "release").decode().strip()
    assert address == (folder / "release/inventory.html").resolve().as_uri(), address


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
