import json
import os
import re
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pyarrow as pa
import pyarrow.compute as pc
import pytest

from hwsd_builders.build import build_inventory
from hwsd_builders.wordnets.snapshot import load_snapshot
from hwsd_cli.main import hwsd, hwsd_build
from hwsd_resource import locations
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.store.parquet import read_inventory

ROOT = Path(__file__).parent.parent
STORED = ROOT / "tests" / "stored" / "format-1"
TEAM = STORED / "annotations"
DATA = Path(os.environ["HWSD_TEST_DATA"]).resolve() if os.environ.get("HWSD_TEST_DATA") else None
BIN = Path(sys.executable).parent
SMALL_LEMMAS = ["'hood", "9/11", "bass", "earth", "good", "list", "nan", "nato", "paris", "pike"]


def pytest_collection_modifyitems(items):
    """The longest file starts first, so that parallel workers finish together."""
    items.sort(key=lambda item: item.path.name != "test_install.py")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HWSD_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def data():
    """Outside data that may not be redistributed; docs/development.md lists it."""
    return DATA or pytest.skip("set HWSD_TEST_DATA to the folder of outside test data")


def code_block(page, containing):
    """The fenced block of a docs page that holds some text."""
    blocks = re.findall(
        r"^```\w*\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"), re.M | re.S
    )
    (block,) = (block for block in blocks if containing in block)
    return block


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


@pytest.fixture(scope="session")
def wordnet():
    return load_snapshot()


@pytest.fixture(scope="session")
def small_wordnet(wordnet):
    return wordnet.filter(pc.is_in(wordnet["lemma"], pa.array(SMALL_LEMMAS))).combine_chunks()


@pytest.fixture(scope="session")
def inventory():
    return read_inventory(locations.INVENTORY)


@pytest.fixture(scope="session")
def lexicon(inventory):
    return HomonymLexicon(inventory)


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    out = tmp_path_factory.mktemp("full") / "release"
    assert hwsd_build(["release", "--locked", "--out", str(out)]) == 0
    return out


class Team:
    """A copy of a small team's annotations, built against a few entries of WordNet."""

    def __init__(self, folder, wordnet):
        self.folder, self.wordnet = shutil.copytree(TEAM, folder), wordnet

    def append(self, name, *lines):
        with (self.folder / name).open("a", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)

    def replace(self, name, old, new):
        text = (self.folder / name).read_text("utf-8")
        assert old in text
        (self.folder / name).write_text(text.replace(old, new), "utf-8")

    def build(self):
        built = build_inventory(self.folder, self.wordnet)
        if built.new_ledger:
            (self.folder / "ids.tsv").write_bytes(built.new_ledger)
        return built.table

    def homonyms(self, entry):
        found = {}
        for row in self.build().to_pylist():
            if f"{row['lemma']}.{row['pos']}" == entry:
                found.setdefault(int(row["homonym_id"][-2:]), []).append(row["sense_number"])
        return found

    def row(self, key):
        return next(row for row in self.build().to_pylist() if row["sense_key"] == key)


@pytest.fixture
def team(tmp_path, small_wordnet):
    return Team(tmp_path / "annotations", small_wordnet)


@pytest.fixture
def linked_team(team):
    """With families. Only *bass* has shares and sounds."""
    voice, fish, deep = "bass%1:07:01::", "bass%1:13:02::", "bass%5:00:00:low:03"
    for folder in ("families", "shares"):
        (team.folder / folder).mkdir()
    rows = team.build().to_pylist()
    firsts = {row["homonym_id"]: row["sense_key"] for row in reversed(rows)}
    votes = [f"{key}\t{homonym[-1]}" for homonym, key in firsts.items()]
    team.append("families/ana.tsv", "sense_key\tfamily", *votes)
    team.append("shares/ana.tsv", "sense_key\tpercent", f"{voice}\t30", f"{fish}\t70")
    team.append(
        "descriptions.tsv",
        "sense_key\tfamily_label\tpronunciation",
        f"{voice}\t=low & <deep>\tbe\u026as",
        f"{deep}\t\tbe\u026as",
        f"{fish}\tthe fish\tbæs",
    )
    return team


@pytest.fixture
def run(capfd):
    """Run `hwsd ...` or `hwsd-build ...` in this process."""

    def run(program, *arguments, status=0):
        capfd.readouterr()
        returned = {"hwsd": hwsd, "hwsd-build": hwsd_build}[program](list(map(str, arguments)))
        out, err = capfd.readouterr()
        assert returned == status, err
        return SimpleNamespace(out=out, err=err, json=lambda: json.loads(out))

    return run
