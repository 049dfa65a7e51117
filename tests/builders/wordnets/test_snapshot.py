import lzma
import shutil
import zipfile
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from hwsd_builders.wordnets import snapshot
from hwsd_resource import locations
from hwsd_resource.editions.princeton import split_gloss
from hwsd_resource.store.traversal import rows


def test_the_snapshot_is_what_princetons_files_give(data, run, tmp_path):
    command = ["hwsd-build", "snapshot", data / "wordnet" / "wordnet.zip", "--out", tmp_path]
    (tmp_path / "exceptions.tsv").write_text("mine")
    assert "--force" in run(*command, status=2).err
    assert (tmp_path / "exceptions.tsv").read_text() == "mine"
    run(*command, "--force")
    bundled = Path(locations.SNAPSHOT)
    assert pq.read_table(tmp_path / "senses.parquet").equals(
        pq.read_table(bundled / "senses.parquet")
    )
    assert (tmp_path / "exceptions.tsv").read_bytes() == (bundled / "exceptions.tsv").read_bytes()


def test_other_offsets_are_refused(data, run, tmp_path):
    zipfile.ZipFile(data / "wordnet" / "wordnet.zip").extractall(tmp_path)
    for name in ("data.adv", "index.adv", "index.sense"):
        path = tmp_path / "wordnet" / name
        path.write_text(path.read_text().replace("00001837", "00001838"))
    refused = run("hwsd-build", "snapshot", tmp_path, "--out", tmp_path / "out", status=2)
    assert "offsets of Princeton's" in refused.err
    shutil.rmtree(tmp_path / "wordnet")
    assert "has no data.adj" in run("hwsd-build", "snapshot", tmp_path, status=2).err


def test_ilis_match_cili(data, wordnet):
    lines = lzma.decompress((data / "wordnet" / "ili-map-pwn30.tab.xz").read_bytes()).decode()
    cili = {ili: name.replace("-s", "-a") for ili, name in map(str.split, lines.splitlines())}
    ours = {
        ili: f"{offset:08d}-{pos}" for ili, offset, pos in rows(wordnet, ["ili", "offset", "pos"])
    }
    assert len(ours) == 117_659
    assert ours == {ili: cili[ili] for ili in ours}


@pytest.mark.parametrize(
    ("gloss", "definition", "examples"),
    [
        ('to hum; "it hums"; "hum on"- A. Poet  ', "to hum", ["it hums", "hum on"]),
        ('a call, as in "time out"; "he called it"', 'a call, as in "time out"', ["he called it"]),
        ('to hum: "it hums; "hum on', "to hum", ["it hums", "hum on"]),
    ],
)
def test_glosses(gloss, definition, examples):
    assert split_gloss(gloss) == (definition, examples)


def test_a_wheel_has_the_same_wordnet_without_the_snapshot(wordnet, tmp_path, monkeypatch):
    pq.write_table(wordnet.select(["instance"]), tmp_path / "instances.parquet")
    monkeypatch.setattr(locations, "INSTANCES", tmp_path / "instances.parquet")
    monkeypatch.setattr(snapshot, "SENSES", tmp_path / "absent")
    assert snapshot.load_snapshot().equals(wordnet)
