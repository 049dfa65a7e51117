"""Oversized input and full disks, for the tests of limits and faults."""

import struct
import tracemalloc
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from conftest import contents

LIMIT = "over the limit"
ENTITIES = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
EXPANDING = f'<!DOCTYPE c [<!ENTITY e0 "laugh">{ENTITIES}]>'


def text(name, content):
    Path(name).write_text(content)
    return name


def bomb(name, member, declared=None):
    """Spaces that unpack to 64 MB; the size in the directory may be a lie."""
    with (
        zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(member, "w") as file,
    ):
        for _ in range(64):
            file.write(b" " * 2**20)
    if declared:
        data = bytearray(Path(name).read_bytes())
        struct.pack_into("<I", data, data.rindex(b"PK\1\2") + 24, declared)
        Path(name).write_bytes(data)
    return name


@contextmanager
def little_memory():
    """Fail if Python ever holds as much as half of a bomb."""
    tracemalloc.start()
    try:
        yield
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 32 * 2**20


@contextmanager
def full_disk(room):
    """No file may grow past ``room`` bytes."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def visible(folder):
    files = contents(folder).items()
    return {path: data for path, data in files if data and path.parts[0] != "cache"}
