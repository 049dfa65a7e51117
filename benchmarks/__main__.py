"""Time every function and command beside a peer or a baseline, in a scratch folder."""

import argparse
import contextlib
import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Timing, python
from hwsd_resource._io.display import markdown_table

GROUPS = ("lookups", "editions", "exports", "curating", "corpora", "tagging", "training")
SLOW_GROUPS = ("cross_encoder", "experiments")  # their peers take minutes


def show(timing: Timing) -> str:
    memory = f", {timing.megabytes:,.0f} MB" if timing.megabytes else ""
    value, unit = (timing.seconds, "s") if timing.seconds >= 1 else (1000 * timing.seconds, "ms")
    return f"{float(f'{value:.3g}'):,g} {unit}{memory}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of outside test data")
    parser.add_argument("--only", action="append", choices=GROUPS + SLOW_GROUPS)
    arguments = parser.parse_args()
    data = arguments.data.resolve()
    # uv leaves no bytecode, and without it a new process mostly times the compiler.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    python("import wn, hwsd_cli.releasing, hwsd_cli.validating")
    for group in arguments.only or GROUPS + SLOW_GROUPS:
        run, rows = import_module(f"benchmarks.{group}").run, []
        with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
            os.environ["HWSD_CACHE"] = os.path.join(scratch, "cache")
            os.environ["WN_DATA_DIR"] = scratch
            for task, ours, peer, theirs, note in run(data):
                ratio = f"{theirs.seconds / ours.seconds:,.1f}"
                rows.append((task, show(ours), peer, show(theirs), ratio))
                print(*rows[-1], note, sep=" | ", file=sys.stderr)
        table = markdown_table(("Task", "Ours", "Peer or baseline", "Theirs", "Ratio"), rows)
        print(f"## {group.title()}\n\n{table}\n", flush=True)


main()
