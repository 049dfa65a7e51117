"""Input beyond a stated limit gets one message. The limits are lowered to meet small files."""

import shutil
from pathlib import Path

import pytest

from conftest import TEAM
from hwsd_builders import published
from hwsd_resource import InputError
from limits import LIMIT, text


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_pickle(monkeypatch):
    monkeypatch.setattr(published, "MAX_BYTES", 100)
    with pytest.raises(InputError, match=LIMIT):
        published.load_plain(Path(text("a.pkl", " " * 101)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("#" * 2**21, LIMIT),
        ("a." * 100_000 + "a = 1", LIMIT),
        ("a = " + "[" * 100_000, "recursion"),
    ],
    ids=["long", "dotted", "nested"],
)
def test_settings(run, content, message):
    shutil.copytree(TEAM, "team")
    text("team/inventory.toml", content)
    assert message in run("hwsd-build", "agreement", "--annotations", "team", status=2).err
