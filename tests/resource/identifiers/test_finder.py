import pyarrow as pa
import pytest

from hwsd_resource import Inventory, NotFoundError
from hwsd_resource.identifiers.editions import OEWN, Edition
from hwsd_resource.identifiers.finder import Finder
from hwsd_resource.other_editions import where_else
from hwsd_resource.store.table_synsets import TableSynsets

NEXT_YEAR = Edition(OEWN, "2031")
RIVER_BANK = 9236472  # in WordNet 3.1


def finder(ilis_by_offset):
    """Over an edition that has only these senses of the noun bank."""
    senses = [
        {"lemma": "bank", "pos": "n", "offset": offset, "ili": ili, "synset": f"bank.n.0{number}"}
        for number, (offset, ili) in enumerate(ilis_by_offset.items(), 1)
    ]
    return Finder(TableSynsets(pa.Table.from_pylist(senses)), "hwsd", NEXT_YEAR)


@pytest.mark.parametrize("written", ["i85041", "omw-en-09213565-n"])
def test_an_ili_that_was_kept_lost_moved_or_replaced(written):
    assert finder({RIVER_BANK: "i85041"}).synset(written).id.offset == RIVER_BANK
    assert finder({RIVER_BANK: None}).synset(written).id.offset == RIVER_BANK
    assert finder({RIVER_BANK: None, 90000001: "i85041"}).synset(written).id.offset == 90000001
    with pytest.raises(NotFoundError, match="Open English WordNet 2031 does not have it"):
        finder({RIVER_BANK: "i85040"}).synset(written)


def test_a_bare_offset_is_the_inventorys_and_a_new_synset_needs_no_ili():
    found = finder({RIVER_BANK: "i85041", 90000001: None})
    assert found.synset("n09236472").ili == "i85041"
    assert found.synset("oewn-90000001-n").name == "bank.n.02"
    with pytest.raises(NotFoundError, match=r"3\.0's offset, write omw-en-09213565-n"):
        found.synset("n09213565")


def test_a_key_that_an_edition_dropped_is_named_as_wordnet_30s():
    assert "in WordNet 3.0, not in Open English" in where_else("'hood%1:15:00::", NEXT_YEAR)
    assert where_else("bank%1:99:00::", NEXT_YEAR) is None


@pytest.mark.slow
def test_lookups_on_wordnet_31(data):
    later = Inventory(wordnet=data / "wordnet" / "wordnet31.zip")
    forms = ("n09236472", "oewn-09236472-n", "omw-en-09213565-n", "i85041", "bank.n.01")
    assert {later.homonyms_of_synset(form) for form in forms} == {
        (later.homonym_of("omw-en-bank-09213565-n"),)
    }
    assert later.homonyms_of_synset("i216") == later.homonyms_of_synset("a00042912")
    with pytest.raises(NotFoundError, match=r"2025\+, not in WordNet 3\.1"):
        later.homonym_of("100_ml%1:23:01::")
