"""Timing, and the rows of the result."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from tempfile import NamedTemporaryFile
from typing import NamedTuple

SEED = 1

# A child's peak memory starts at its parent's, so a small parent starts it.
_PARENT = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6)
sys.exit(os.waitstatus_to_exitcode(status))
"""


class Timing(NamedTuple):
    seconds: float
    megabytes: float | None = None


class Row(NamedTuple):
    task: str
    ours: Timing
    peer: str
    theirs: Timing
    note: str = ""


def tenfold(task: str, ours: Timing, tenth: Timing) -> Row:
    """A ratio of 1 or more shows that time grows no faster than the input."""
    return Row(task, ours, "ten runs on a tenth", Timing(10 * tenth.seconds, tenth.megabytes))


def timed(work: Callable[[], object]) -> Timing:
    start = time.perf_counter()
    work()
    return Timing(time.perf_counter() - start)


def process(command: Sequence[object], repeats: int = 1, status: int = 0) -> Timing:
    """The median time and peak memory of a program of this environment."""
    program = Path(sys.executable).with_name(str(command[0]))
    arguments = [sys.executable, "-Sc", _PARENT, os.fspath(program), *map(str, command[1:])]
    runs = [subprocess.run(arguments, capture_output=True, text=True) for _ in range(repeats)]
    if failed := [run for run in runs if run.returncode != status]:
        raise RuntimeError(f"{command} failed:\n{failed[0].stderr}")
    columns = zip(*(run.stdout.split() for run in runs), strict=True)
    return Timing(*(median(map(float, column)) for column in columns))


def python(code: str, repeats: int = 1) -> Timing:
    return process(["python", "-c", code], repeats)


def warm(setup: str, work: str, repeats: int = 1) -> Timing:
    """The median time of ``work`` alone, each time in a new process, and that process's memory."""
    with NamedTemporaryFile("r") as times:
        code = (
            f"{setup}\nimport gc, time; gc.collect(); started = time.perf_counter()\n{work}\n"
            f"print(time.perf_counter() - started, file=open({times.name!r}, 'a'))"
        )
        memory = python(code, repeats).megabytes
        return Timing(median(map(float, times)), memory)
