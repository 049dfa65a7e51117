import argparse
import os
import tempfile
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Context, Timing
from hwsd_resource.display import markdown_table

GROUPS = ("resource", "experiments", "tagging")


def show(timing: Timing) -> str:
    memory = f", {timing.megabytes:,.0f} MB" if timing.megabytes else ""
    return f"{timing.seconds:.3g} s{memory}"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("--data", type=Path, required=True, help="the folder of outside test data")
    parser.add_argument("--only", action="append", choices=GROUPS)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HWSD_CACHE"] = os.path.join(scratch, "cache")
        os.environ["WN_DATA_DIR"] = scratch
        context = Context(arguments.data.resolve(), Path(scratch))
        rows = [
            (task, show(ours), peer, show(theirs), f"{theirs.seconds / ours.seconds:.1f}", note)
            for group in arguments.only or GROUPS
            for task, ours, peer, theirs, note in import_module(f"benchmarks.{group}").run(context)
        ]
    print(markdown_table(("Task", "Ours", "Peer", "Theirs", "Ratio", "Note"), rows))


main()
