import pickle

import pytest

from hwsd_resource import InputError, NotFoundError, find_homonyms, get_families, get_family
from hwsd_resource import get_homonyms as homonyms


def lemmas(**criteria):
    return {homonym.lemma for homonym in find_homonyms(**criteria)}


def test_bear_is_two_words_and_book_is_one():
    animal, carry = get_families("Bear")
    assert [[h.pos for h in family.homonyms] for family in (animal, carry)] == [["n"], ["v"]]
    assert carry.share + animal.share == pytest.approx(1)
    assert "carry" in carry.label
    assert [h.pos for h in get_families("book")[0].homonyms] == ["n", "v"]
    assert get_families("geese") == ()


def test_a_family_by_id():
    for homonym in homonyms("bark"):
        assert homonym in get_family(homonym.family.upper()).homonyms
    assert pickle.loads(pickle.dumps(get_families("bark"))) == get_families("bark")
    with pytest.raises(NotFoundError, match=r"bark\.f\.99"):
        get_family("bark.f.99")


def test_only_heteronyms_have_pronunciations():
    assert {h.pronunciation for h in homonyms("bass")} == {"be\u026as", "b\xe6s"}
    assert [h.pronunciation for h in homonyms("use")] == ["jus", "juz"]
    assert {h.pronunciation for h in homonyms("either") + homonyms("bank")} == {None}


def test_the_faults_that_linking_showed():
    def homonym(word, pos, number):
        return next(h for h in homonyms(word, pos) if number in [s.number for s in h.senses])

    assert homonym("bore", "n", 1).family == homonym("bore", "v", 1).family
    assert homonym("bore", "n", 4).family == homonym("bore", "v", 2).family
    assert homonym("intern", "v", 1).family != homonym("intern", "v", 2).family
    assert homonym("drawer", "n", 1).pronunciation != homonym("drawer", "n", 3).pronunciation


def test_find_homonyms():
    words = lemmas(kind="word")
    assert {"bear", "bank", "list"} <= words
    assert not {"book", "newton", "record"} & words
    verbs = find_homonyms("verb", "word")
    assert {homonym.pos for homonym in verbs} == {"v"}
    assert {"list", "bear"} & {homonym.lemma for homonym in verbs} == {"list"}
    assert {"mole", "bear"} & lemmas(kind=["word"], min_homonyms=5) == {"mole"}
    assert {"record", "bass", "bank"} & lemmas(heteronyms=True) == {"record", "bass"}
    assert {"record", "bass"} & lemmas(heteronyms=True, min_homonyms=2) == {"bass"}


@pytest.mark.parametrize("criteria", [{"kind": "noun"}, {"pos": "x"}, {"min_homonyms": 0}])
def test_a_wrong_criterion_is_named(criteria):
    with pytest.raises(InputError, match=repr(*criteria.values())):
        find_homonyms(**criteria)
