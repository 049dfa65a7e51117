import pytest

from hwsd_resource import InputError
from small_families import DEEP, FISH, FLAT, LOW, VOICE, add_families, correct, opened, write_table


@pytest.fixture(autouse=True)
def tables(team):
    add_families(team)


def described(team):
    found = opened(team).get_families("bass")
    return [(f.label, f.share, [(h.label, h.pronunciation) for h in f.homonyms]) for f in found]


def test_labels_sounds_and_the_mean_of_the_shares(team):
    assert described(team) == [
        ("deep sound", 0.7, [("low voice", DEEP), ("deep", DEEP)]),
        ("kind of perch", 0.3, [("kind of perch", FLAT)]),
    ]


def test_an_only_family_has_all_the_use_and_unjudged_ones_no_share(team):
    inventory = opened(team)
    assert [family.share for family in inventory.get_families("good")] == [1]
    assert [family.share for family in inventory.get_families("list")] == [None, None]


def test_one_line_corrects_each_description(team):
    columns = "label kind family_label pronunciation percent"
    correct(team, columns, (FISH, "Perch", "Name", "fish", "bas", "10"))
    assert described(team) == [
        ("deep sound", 0.9, [("low voice", DEEP), ("deep", DEEP)]),
        ("fish", 0.1, [("Perch", "bas")]),
    ]
    assert opened(team).homonym_of(FISH).kind == "name"


def test_a_lemma_whose_sounds_become_alike_is_no_heteronym(team):
    correct(team, "pronunciation", (FISH, DEEP))
    assert {homonym.pronunciation for homonym in opened(team).get_homonyms("bass")} == {None}


@pytest.mark.parametrize(
    ("column", "rows", "message"),
    [
        ("pronunciation", [("list%2:32:00::", "list")], "give list%1:10:00:: one too"),
        ("pronunciation", [(FISH, "B AE1 S")], "is not IPA"),
        ("label", [(FISH, "a"), ("bass%1:05:00::", "b")], "another correction gives"),
        ("percent", [(FISH, "120")], "from 0 to 100"),
        ("percent", [(FISH, "60"), (LOW, "60")], "add up to 120"),
        ("percent", [(FISH, "30"), (VOICE, "30")], "add up to 60"),
    ],
)
def test_a_description_that_cannot_hold_is_named(team, column, rows, message):
    correct(team, column, *rows)
    with pytest.raises(InputError, match=message):
        team.build()


def test_a_split_off_sense_can_have_a_share_of_its_own(team):
    correct(team, "headword", (VOICE, "none"))
    rows = (LOW, "50"), (VOICE, "30"), (FISH, "20")
    write_table(team, "shares/ana.tsv", "sense_key percent", *rows)
    (team.folder / "shares/ben.tsv").unlink()
    team.replace("descriptions.tsv", LOW, f"bass%1:10:00::\t\t\t{DEEP}\n{LOW}")
    assert [team.row(key)["share"] for key in (LOW, VOICE, FISH)] == [0.5, 0.3, 0.2]
