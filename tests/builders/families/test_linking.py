import pytest

from hwsd_resource import InputError, RetiredIdError
from small_families import LEAN, LIST_N, LOW, NAME, VOTES, correct, families, opened, vote

WITH_NAMING = {"list.f.01": ["n.h.01", "v.h.01"], "list.f.02": ["v.h.02"]}
WITH_LEANING = {"list.f.01": ["n.h.01", "v.h.02"], "list.f.02": ["v.h.01"]}
OTHER_WAY = VOTES | {NAME: "b", LEAN: "a"}


def test_a_folder_without_the_tables_has_no_families(team):
    inventory = opened(team)
    assert inventory.get_families("list") == ()
    assert {(h.family, h.pronunciation) for h in inventory.get_homonyms("bass")} == {(None, None)}


def test_the_majority_decides_whatever_names_the_annotators_use(team):
    vote(team, "ana", OTHER_WAY)
    vote(team, "ben")
    vote(team, "cai", VOTES | {LIST_N: "x", NAME: "X", LEAN: "a"})
    assert families(team, "list") == WITH_NAMING


def test_unlabelled_lemmas_that_leave_no_doubt(team):
    vote(team, "ana")
    assert families(team, "good") == {"good.f.01": ["n.h.01", "a.h.01", "r.h.01"]}
    assert families(team, "pike") == {f"pike.f.0{n}": [f"n.h.0{n}"] for n in range(1, 5)}


def test_a_lemma_in_doubt_stops_the_build(team):
    vote(team, "ana", {key: name for key, name in VOTES.items() if key.startswith("list")})
    with pytest.raises(InputError, match=f"nobody gave {LOW} a family"):
        team.build()


def test_two_homonyms_of_one_part_of_speech_are_never_one_family(team):
    vote(team, "ana", VOTES | {LEAN: "a"})
    with pytest.raises(InputError, match=r"ana\.tsv:4: two homonyms of list\.v"):
        team.build()


def test_one_line_corrects_a_family_and_retires_its_id(team):
    vote(team, "ana")
    assert families(team, "list") == WITH_NAMING
    correct(team, "same_word_as", (NAME, "none"))
    assert families(team, "list") == {
        "list.f.02": ["v.h.02"],
        "list.f.03": ["n.h.01"],
        "list.f.04": ["v.h.01"],
    }
    with pytest.raises(RetiredIdError) as error:
        opened(team).get_family("list.f.01")
    assert error.value.successors == ("list.f.03", "list.f.04")


def test_a_correction_that_would_join_two_verbs_is_named(team):
    vote(team, "ana")
    correct(team, "same_word_as", (LEAN, LIST_N))
    with pytest.raises(InputError, match=r"more\.tsv:2: the family of .* already has"):
        team.build()
    correct(team, "same_word_as", (LEAN, LIST_N), (NAME, "none"))
    assert families(team, "list") == WITH_LEANING


@pytest.mark.parametrize("relative", [LOW, "list.v.h.01", NAME])
def test_same_word_as_takes_another_part_of_speech_of_the_lemma(team, relative):
    vote(team, "ana")
    correct(team, "same_word_as", (LEAN, relative))
    with pytest.raises(InputError, match=r"more\.tsv:2: (same_word_as takes|to join two senses)"):
        team.build()


def test_a_vote_stays_with_its_homonym_when_its_sense_is_moved(team):
    vote(team, "ana")
    correct(team, "headword", (NAME, "2"))
    assert families(team, "list") == WITH_NAMING


def test_a_sense_that_is_split_off_stands_alone(team):
    vote(team, "ana")
    correct(team, "headword", (LIST_N, "none"))
    (alone,) = (
        f for f in opened(team).get_families("list") if f.homonyms[0].senses[0].key == LIST_N
    )
    assert len(alone.homonyms) == 1


def test_a_family_correction_needs_families(team):
    correct(team, "same_word_as", (LEAN, "none"))
    with pytest.raises(InputError, match="families/ has no votes"):
        team.build()
