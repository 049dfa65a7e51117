"""Kills, full disks, rival runs and damaged files end in a right result or one message."""

import hashlib
import http.server
import json
import os
import resource
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from conftest import BIN, STORED, TEAM, contents
from hwsd_evaluation.corpora import downloads
from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_evaluation.training import fine_tuning
from hwsd_resource.store.parquet import METADATA_KEY, read_inventory, write_inventory
from hwsd_resource.tagging.encoder import Encoder
from hwsd_resource.text.passages import Passage
from small_corpora import own_corpora
from small_models import random_model

INVENTORY = STORED / "inventory.parquet"
SMALL = f"--inventory {INVENTORY}"
TRAINING = f"--cpu --model model --train a.data.xml --dev b.data.xml --epochs 1 {SMALL}"
COUNT = "SELECT(COUNT(*)AS?n){?h(wn:index)?lemma}"


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HWSD_CACHE", str(tmp_path / "cache"))
    own_corpora(tmp_path)
    random_model("bert", tmp_path / "model", layers=1)


@contextmanager
def full_disk(room):
    """No file may grow past ``room`` bytes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def visible(folder):
    files = contents(folder).items()
    return {path: data for path, data in files if data and path.parts[0] != "cache"}


@pytest.mark.parametrize(
    "command",
    [
        f"hwsd-build release --annotations {TEAM} --out out",
        "hwsd-build init out",
        f"hwsd-build sheet --annotations {TEAM} --out out.xlsx",
        "hwsd-build sheet break take --out out.tsv",
        f"hwsd-build remap a.data.xml --out out {SMALL}",
        f"hwsd-build train wsd --out out {TRAINING}",
        f"hwsd-build train lmgc --out out {TRAINING}",
        f"hwsd sparql {COUNT} {SMALL}",
        f"hwsd browse --no-open {SMALL}",
    ],
    ids=lambda command: " ".join(command.split()[1:3]),
)
def test_a_full_disk_leaves_nothing_half_written(command, tmp_path, capsys):
    from hwsd_cli.main import hwsd, hwsd_build

    program, *arguments = command.replace(str(INVENTORY), "copy.parquet").split()
    shutil.copyfile(INVENTORY, "copy.parquet")
    main, before = {"hwsd": hwsd, "hwsd-build": hwsd_build}[program], visible(tmp_path)
    with full_disk(2500):
        status = main(arguments)
    assert status == 2
    assert "File too large" in capsys.readouterr().err
    assert visible(tmp_path) == before
    if "release" not in arguments:  # which other tests write often enough
        assert main(arguments) == 0


def test_a_full_disk_at_a_checkpoint(capsys, monkeypatch):
    from hwsd_cli.main import hwsd_build

    monkeypatch.setattr(fine_tuning, "CHECKPOINT_SECONDS", 0)
    with full_disk(2500):
        assert hwsd_build(f"train lmgc --out out {TRAINING}".split()) == 2
    assert "is the disk full?" in capsys.readouterr().err
    assert hwsd_build(f"train lmgc --out out {TRAINING}".split()) == 0


def together(program, *arguments):
    command = [BIN / program, *map(str, arguments)]
    runs = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    first, second = ((run.communicate(timeout=120)[0], run.returncode) for run in runs)
    assert first == second
    assert first[1] == 0
    return first[0]


def test_two_runs_share_a_cache_or_an_output_folder(run):
    assert "tilt" in together("hwsd", "lookup", "list", *SMALL.split())
    assert together("hwsd", "sparql", COUNT, *SMALL.split()).count("\n") == 3
    together("hwsd-build", "remap", "a.data.xml", "--out", "shared", *SMALL.split())
    run("hwsd-build", "remap", "a.data.xml", "--out", "alone", *SMALL.split())
    assert visible(Path("shared")) == visible(Path("alone"))


@pytest.mark.parametrize("command", ["lookup list", f"sparql {COUNT}", "browse --no-open"])
def test_a_truncated_cache_is_made_again(run, command):
    arguments = [*command.split(), "--inventory", shutil.copyfile(INVENTORY, "copy.parquet")]
    expected = run("hwsd", *arguments).out
    largest = max(contents(Path("cache")).items(), key=lambda item: len(item[1]))
    os.truncate("cache" / largest[0], len(largest[1]) // 2)
    assert run("hwsd", *arguments).out == expected
    assert max(map(len, contents(Path("cache")).values())) > 0.9 * len(largest[1])


def test_a_whole_cache_is_reused(run):
    assert "Loading" in run("hwsd", "sparql", COUNT, *SMALL.split()).err
    assert [run("hwsd", "sparql", COUNT, *SMALL.split()).err for _ in range(2)] == ["", ""]


@pytest.mark.parametrize(
    "command",
    [
        "hwsd lookup bank --inventory",
        "hwsd tag a.data.xml --inventory",
        "hwsd sparql homonyms-of-word --inventory",
        "hwsd browse --no-open --inventory",
        "hwsd-build release --inventory",
        "hwsd-build validate --previous",
        "hwsd-build compare",
        f"hwsd-build diff {INVENTORY}",
        "hwsd-build remap a.data.xml --out out --inventory",
        "hwsd-build split --inventory",
        "hwsd-build score a.data.xml a.gold.key.txt --inventory",
        "hwsd-build train hd --out out --inventory",
        "hwsd-build predict system a.data.xml --out out --inventory",
        "hwsd-build tagger --out out.safetensors --inventory",
    ],
    ids=lambda command: command.split()[1],
)
def test_a_truncated_or_newer_inventory(run, command):
    Path("cut.parquet").write_bytes(INVENTORY.read_bytes()[:-100])
    assert "cut.parquet as an inventory" in run(*command.split(), "cut.parquet", status=2).err
    table = read_inventory(INVENTORY)
    newer = {**json.loads(table.schema.metadata[METADATA_KEY]), "format_version": 2, "new": 1}
    write_inventory(table.replace_schema_metadata({METADATA_KEY: json.dumps(newer)}), "new.parquet")
    assert "upgrade the package" in run(*command.split(), "new.parquet", status=2).err


def test_a_killed_encoding_keeps_its_finished_work(monkeypatch):
    passages = [Passage(("the", "ship", *["was"] * n), (1,)) for n in range(8, 14)]
    dying = f"""
import os, pathlib
from hwsd_evaluation.systems.vector_cache import Encoder
from hwsd_evaluation.systems.vector_cache import Passage
from hwsd_evaluation.systems.vector_cache import VectorCache
encoder, replace, left = Encoder("model", "cpu", "fp32"), pathlib.Path.replace, [0] * 4
encoder.batch_tokens = 1
def replace_or_die(*paths):
    return (left.pop(), replace(*paths)) if left else os.kill(os.getpid(), 9)
pathlib.Path.replace = replace_or_die
VectorCache(encoder).fill({passages!r})
"""
    assert subprocess.run([sys.executable, "-c", dying]).returncode == -9
    encoder = Encoder("model", "cpu", "fp32")
    expected, encode, seen = encoder.encode(passages), encoder.encode, []
    monkeypatch.setattr(encoder, "encode", lambda some: seen.extend(some) or encode(some))
    np.testing.assert_allclose(VectorCache(encoder).vectors(passages), expected, atol=5e-3)
    assert len(seen) == 2


def test_a_killed_download_is_made_again(monkeypatch):
    content, halfway, resume = b"x" * 10**5, threading.Event(), threading.Event()

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", len(content))
            self.end_headers()
            self.wfile.write(content[:50_000])
            if halfway.is_set():
                self.wfile.write(content[50_000:])
            halfway.set()
            resume.wait(60)

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        hashes = {"my.zip": hashlib.sha256(content).hexdigest()}
        source = (f"http://127.0.0.1:{server.server_port}/", hashes)
        code = f"from hwsd_evaluation.downloads import *; SOURCES['my'] = {source}"
        with subprocess.Popen([sys.executable, "-c", f"{code}; locate_corpus('my', None)"]) as run:
            assert halfway.wait(60)
            run.kill()
        resume.set()
        assert not Path("cache/corpora/my.zip").exists()
        monkeypatch.setitem(downloads.SOURCES, "my", source)
        assert downloads.locate_corpus("my", None).read_bytes() == content
        server.shutdown()


def test_what_a_killed_remap_left_is_no_second_corpus(run):
    run("hwsd-build", "remap", "a.data.xml", "--out", "out", *SMALL.split())
    Path("out/.0123456789ab.a.data.xml").write_text("<corpus>")
    scores = run("hwsd-build", "score", "out", "a.gold.key.txt", "--json", *SMALL.split()).json()
    assert scores["fine"]["f1"] == 100
