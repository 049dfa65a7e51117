import shutil
from pathlib import Path

import pandas as pd
import pytest

from conftest import STORED, TEAM, contents
from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.corpora.key_files import read_keys
from hwsd_evaluation.corpora.remap import remap_corpus
from hwsd_evaluation.scoring.report import score_file
from small_corpora import KEYS, LEAN, SMALL, own_corpora


def test_remapping_and_reading_back(small, run, tmp_path, lexicon):
    out = tmp_path / "out"
    figures = run("hwsd-build", "remap", small, "--out", out, "--json").json()
    assert (figures["instances"], figures["sentences"], figures["fine_ambiguous"]) == (2, 1, 2)
    assert read_keys(out / "my.gold.key.txt")["t0"].keys == ("list.v.h.01",)
    row = pd.read_parquet(out / "my.parquet").iloc[0]
    assert (list(row.candidates), row.tokens[row.position]) == (
        ["list.v.h.01", "list.v.h.02"],
        "lists",
    )
    assert Catalogue(lexicon, None).corpus(str(out)) == Catalogue(lexicon, None).corpus(str(small))

    gold = out / "my.gold.key.txt"
    report = run("hwsd-build", "score", gold, gold, "--json").json()
    assert (report["homonym"]["f1"], report["fine"]["f1"]) == (100, None)
    other = ["--inventory", TEAM.parent / "inventory.parquet"]
    assert "another inventory" in run("hwsd-build", "score", gold, gold, *other, status=2).err
    assert "did not write" in run("hwsd-build", "remap", small, "--out", tmp_path, status=2).err
    assert (tmp_path / "my.gold.key.txt").read_text() == KEYS


def test_remap_writes_what_the_last_release_wrote_and_may_run_over_it(tmp_path):
    out = shutil.copytree(STORED / "remapped", tmp_path / "out")
    (out / "a.parquet").unlink()  # its bytes name pyarrow's version
    remap_corpus(Catalogue.open(SMALL), str(own_corpora(tmp_path)[0]), out)
    for name in ("a.data.xml", "a.gold.key.txt", "a.senses.key.txt"):
        assert (out / name).read_bytes() == (STORED / "remapped" / name).read_bytes()
    assert pd.read_parquet(out / "a.parquet").equals(
        pd.read_parquet(STORED / "remapped" / "a.parquet")
    )


@pytest.mark.parametrize(
    "name", ["my.gold.key.txt", "my.senses.key.txt", "my.data.xml", "my.parquet"]
)
def test_an_edited_file_is_replaced_only_by_force(small, run, tmp_path, name):
    out = tmp_path / "out"
    command = ["hwsd-build", "remap", small, "--out", out, "--inventory", SMALL]
    run(*command)
    small.with_name("my.gold.key.txt").write_text(f"t0 {LEAN}\nt1 earth%1:17:00::\n")
    run(*command)
    assert read_keys(out / "my.gold.key.txt")["t0"].keys == ("list.v.h.02",)

    written = contents(out)
    (out / name).write_text("my edit")
    (out / name).chmod(0o640)
    assert f"{name} has been edited" in run(*command, status=2).err
    assert contents(out) == {**written, Path(name): b"my edit"}
    run(*command, "--force")
    assert (out / name).read_bytes() == written[Path(name)]
    assert (out / name).stat().st_mode & 0o777 == 0o640


def test_what_a_killed_remap_left_is_no_second_corpus(small, tmp_path):
    catalogue, out = Catalogue.open(SMALL), tmp_path / "out"
    remap_corpus(catalogue, str(small), out)
    (out / ".0123456789ab.my.data.xml").write_text("<corpus>")
    (out / ".hwsd-drafts").mkdir()
    (out / ".hwsd-drafts" / "cut.data.xml").write_text("<corpus>")
    assert score_file(catalogue, str(out), tmp_path / "my.gold.key.txt").scores.sense.f1 == 100
    remap_corpus(catalogue, str(small), out)
    assert not list(out.rglob("cut.*"))
