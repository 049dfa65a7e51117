import os
import stat
from pathlib import Path

import pytest

from conftest import contents
from small_corpora import LEAN, NAME, SMALL

HOMONYMS = ["list.v.h.02", "list.v.h.01"]
LINES = "t0 list.v.h.02\nt1 list.v.h.01\n"


@pytest.fixture(autouse=True)
def hd(train):
    train("hd")


def test_a_corpus_needs_no_gold(train, predict):
    train("wsd")
    Path("b.gold.key.txt").unlink()
    assert predict("hd") == HOMONYMS
    assert predict("wsd") == predict("wsd", "--within", "hd") == [LEAN, NAME]
    assert "--within takes a system of homonyms" in predict("hd", "--within", "wsd", status=2)
    assert "answers with senses only" in predict("wsd", "--level", "homonym", status=2)


@pytest.mark.parametrize(
    "out", ["hd/weights.safetensors", "model/model.safetensors", "b.gold.key.txt", "notes.txt"]
)
def test_no_file_that_it_did_not_write_is_replaced(predict, workspace, out):
    Path("notes.txt").write_text("mine")
    before = contents(workspace)
    assert f"{out} exists, and `predict` did not write it" in predict("hd", "--out", out, status=2)
    assert contents(workspace) == before


def test_its_own_file_is_replaced_until_it_is_edited(predict):
    answers = Path("answers.txt")
    assert len(predict("hd", corpus="a.data.xml")) == 12
    assert predict("hd") == HOMONYMS
    answers.write_text("t0 corrected\n")
    assert "has been edited" in predict("hd", status=2)
    assert answers.read_text() == "t0 corrected\n"
    assert predict("hd", "--force") == HOMONYMS


@pytest.mark.skipif(os.name != "posix", reason="needs modes, named pipes and /dev/stdout")
def test_writes_keep_the_mode_and_go_through_to_streams(run, predict):
    predict("hd", corpus="a.data.xml")
    os.chmod("answers.txt", 0o640)
    assert predict("hd") == HOMONYMS
    assert stat.S_IMODE(os.stat("answers.txt").st_mode) == 0o640

    command = ["hwsd-build", "predict", "hd", "b.data.xml", "--inventory", SMALL, "--out"]
    assert run(*command, "/dev/stdout").out == LINES
    os.mkfifo("pipe")
    with open(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        run(*command, "pipe")
        assert pipe.read() == LINES


def test_an_encoder_that_moved_or_changed(predict):
    Path("model").rename("moved")
    assert predict("hd", "--model", "moved") == HOMONYMS
    Path("moved").rename("model")
    with Path("model/config.json").open("a") as config:
        config.write("\n")
    assert "has changed since hd was trained" in predict("hd", status=2)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("weights.safetensors", "cut", "not a whole folder"),
        ("system.json", "{", "not a whole folder"),
        ("system.json", '{"format_version": 2, "system": "hd"}', "is a required property"),
        ("system.json", '{"format_version": 99}', "upgrade"),
    ],
)
def test_a_damaged_or_newer_system_is_named(predict, name, content, message):
    Path("hd", name).write_text(content)
    assert message in predict("hd", status=2)
