"""Editions reach through lookups, builds and exports, so their tests share this folder."""

import pytest
import wn

from hwsd_builders.audit.checks import check_inventory
from hwsd_builders.wordnets import snapshot
from hwsd_resource import Inventory
from hwsd_resource.editions.reading import read_wordnet
from hwsd_resource.editions.sources import find_source
from hwsd_resource.store.parquet import read_inventory, write_inventory
from small_editions import LEXICON, install, next_edition


@pytest.fixture
def edition(small_wordnet, tmp_path, monkeypatch):
    """The made-up edition in a wn of its own, with commands working on a few entries of 3.0."""
    before = wn.config.data_directory
    wn.config.data_directory = tmp_path / "wn"
    monkeypatch.setenv("WN_DATA_DIR", str(tmp_path / "wn"))
    monkeypatch.setenv("HWSD_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(snapshot, "expand", lambda stored: small_wordnet)
    install(next_edition(small_wordnet), tmp_path)
    yield LEXICON
    wn.config.data_directory = before


@pytest.fixture
def lay(edition, tmp_path):
    """Build a team's inventory and open it over the edition, where it must pass every check."""

    def lay(team):
        write_inventory(team.build(), tmp_path / "inventory.parquet")
        opened = Inventory(tmp_path / "inventory.parquet", wordnet=edition)
        senses = read_wordnet(find_source(edition)).senses
        assert list(check_inventory(read_inventory(opened.path), senses)) == []
        return opened

    return lay
