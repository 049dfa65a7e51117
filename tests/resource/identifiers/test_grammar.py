import re

import pytest

from hwsd_resource.enums import Pos
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.identifiers.ids import FamilyId, HomonymId
from hwsd_resource.identifiers.synsets import SynsetId


@pytest.mark.parametrize(
    ("text", "entry"),
    [("Bank.n", "bank.n"), ("St. Louis.NOUN", "st._louis.n"), ("bank", None), ("e.g.", None)],
)
def test_entries_as_users_write_them(text, entry):
    assert Entry.parse(text) == entry


def test_the_entry_of_a_satellites_key():
    entry = Entry.of_key("a.m.%5:00:00:antemeridian:00")
    assert (entry.lemma, entry.pos) == ("a.m.", Pos.ADJECTIVE)


def test_ids_of_lemmas_that_look_like_ids():
    id = HomonymId.parse("R.H.Tawney.n.h.12")
    assert (id.entry.lemma, id.entry.pos, id.number) == ("r.h.tawney", "n", 12)
    assert FamilyId.parse("r.a.f..f.02").lemma == "r.a.f."
    assert FamilyId.of("bark", 1) == "bark.f.01"


@pytest.mark.parametrize("text", ["bank.h.01", "bank.x.h.01", "bank.n.h.", "bank.n.h.²", "b.f.01"])
def test_what_is_no_homonym_id(text):
    assert HomonymId.parse(text) is None
    assert not re.search(HomonymId.pattern(), text)


def test_a_synset_prints_as_its_usual_short_name():
    assert str(SynsetId(Pos.NOUN, 9213565)) == "09213565-n"
