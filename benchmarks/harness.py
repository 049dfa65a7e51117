"""Timing, and the rows of the result."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

SEED = 0


class Context(NamedTuple):
    data: Path
    scratch: Path


class Timing(NamedTuple):
    seconds: float
    megabytes: float | None = None


class Row(NamedTuple):
    task: str
    ours: Timing
    peer: str
    theirs: Timing
    note: str = ""


def timed(work: Callable[[], object]) -> Timing:
    start = time.perf_counter()
    work()
    return Timing(time.perf_counter() - start)


def process(command: Sequence[object], repeats: int = 1) -> Timing:
    """The median time and peak memory of a program of this environment."""
    program = Path(sys.executable).with_name(str(command[0]))
    # A child's peak memory starts at its parent's, so a small parent starts it.
    parent = (
        "import os, sys, time; start = time.perf_counter()\n"
        "quiet = [(os.POSIX_SPAWN_OPEN, n, os.devnull, os.O_WRONLY, 0) for n in (1, 2)]\n"
        "child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)\n"
        "_, status, usage = os.wait4(child, 0)\n"
        "print(time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6); sys.exit(status != 0)"
    )
    arguments = [sys.executable, "-Sc", parent, os.fspath(program), *map(str, command[1:])]
    runs = [subprocess.check_output(arguments).split() for _ in range(repeats)]
    return Timing(*(median(map(float, column)) for column in zip(*runs, strict=True)))
