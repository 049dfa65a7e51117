"""Input beyond a stated limit gets one message. The limits are lowered to meet small files."""

from pathlib import Path

import pytest

from hwsd_evaluation.corpora import xml_files
from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.corpora.key_files import read_keys
from hwsd_resource import InputError
from limits import EXPANDING, LIMIT, bomb, little_memory, text
from small_corpora import SMALL


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_files_and_archives(monkeypatch):
    catalogue = Catalogue.open(SMALL)
    monkeypatch.setattr(xml_files, "MAX_BYTES", 100)
    with pytest.raises(InputError, match=LIMIT):
        read_keys(Path(text("a.txt", " " * 101)))
    for name in (text("a.data.xml", " " * 101), bomb("a.zip", "tagfiles/a.xml")):
        with little_memory(), pytest.raises(InputError, match=LIMIT):
            catalogue.corpus(name)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f"{EXPANDING}<c>&e10;</c>", "entities"),
        ("<a>" * 10**6, "nest over 32"),
        (f"<sentence>{'<wf>a</wf>' * 5001}</sentence>", LIMIT),
        (f"<sentence>{'<word/>' * 5001}</sentence>", LIMIT),
    ],
    ids=["entities", "nesting", "sentence", "UFSAC's sentence"],
)
def test_xml(run, content, message):
    text("a.gold.key.txt", "t list%2:32:00::")
    arguments = [text("a.data.xml", content), "--out", "out", "--inventory", SMALL]
    assert message in run("hwsd-build", "remap", *arguments, status=2).err
