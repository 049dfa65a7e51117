import re

import pytest
import wn

from hwsd_resource import InputError, get_homonym, homonym_of, homonyms_of_synset, translate

RIVER_BANK, RIDGE, FIRM = "i85041", "i85040", homonyms_of_synset("bank.n.02")[1].senses[0].ili
SLOPE = homonym_of("bank%1:17:01::")


def add_lexicon(folder, id, version, language, words_by_ili):
    entries = "".join(
        f'<LexicalEntry id="{id}-{ili}-{n}"><Lemma writtenForm="{word}" partOfSpeech="n"/>'
        f'<Sense id="{id}-{ili}-{n}-s" synset="{id}-{ili}"/></LexicalEntry>'
        for ili, words in words_by_ili.items()
        for n, word in enumerate(words)
    )
    synsets = "".join(f'<Synset id="{id}-{i}" ili="{i}" partOfSpeech="n"/>' for i in words_by_ili)
    (folder / "lexicon.xml").write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE LexicalResource SYSTEM '
        '"http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">\n<LexicalResource>'
        f'<Lexicon id="{id}" label="" language="{language}" email="" license="" '
        f'version="{version}">{entries}{synsets}</Lexicon></LexicalResource>',
        "utf-8",
    )
    wn.add(folder / "lexicon.xml", progress_handler=None)


@pytest.fixture
def no_wordnets(tmp_path):
    before, wn.config.data_directory = wn.config.data_directory, tmp_path
    yield tmp_path
    wn.config.data_directory = before


@pytest.fixture
def spanish(no_wordnets):
    add_lexicon(no_wordnets, "mine", "1", "es", {RIVER_BANK: ["antigua"]})
    words = {RIDGE: ["montón", "orilla"], RIVER_BANK: ["orilla", "ribera"], FIRM: ["banco"]}
    add_lexicon(no_wordnets, "mine", "2", "es-ES", words)
    add_lexicon(no_wordnets, "other", "1", "de", {RIVER_BANK: ["Ufer"]})


@pytest.mark.parametrize("lang", ["es", "ES", "es-ES", "mine", "mine:2"])
def test_the_most_frequent_sense_comes_first_and_no_word_twice(spanish, lang):
    assert translate(SLOPE, lang) == translate(SLOPE.id, lang) == ("orilla", "ribera", "montón")


def test_homonyms_lexicons_and_versions_are_kept_apart(spanish):
    assert translate(homonym_of("bank%1:14:00::"), "es") == ("banco",)
    assert translate(SLOPE, "mine:1") == ("antigua",)
    assert translate(SLOPE, "de") == ("Ufer",)
    assert translate(get_homonym("list.v.h.02"), "es") == ()


@pytest.mark.parametrize(
    ("lang", "message"),
    [
        ("fr", "(it has de, es, es-ES); install one with `python -m wn download omw-fr`"),
        ("omw-ja:1.4", "`python -m wn download omw-ja:1.4`"),
        ("Spanish", "or name one of arb, bg"),
        ("", "expected a language such as es"),
    ],
)
def test_a_missing_wordnet(spanish, lang, message):
    with pytest.raises(InputError, match=re.escape(message)):
        translate(SLOPE, lang)


def test_without_a_database_none_is_made(no_wordnets):
    with pytest.raises(InputError, match="python -m wn download omw-es"):
        translate(SLOPE, "es")
    assert not list(no_wordnets.iterdir())


def test_another_languages_synset_is_read_by_its_ili(spanish):
    assert homonyms_of_synset(wn.synsets("Ufer")[0]) == (SLOPE,)


def test_lookup_shows_translations(spanish, run):
    lines = run("hwsd", "lookup", "n09213565", "--lang", "es", "--lang", "de").out.splitlines()
    assert {"es: orilla, ribera, montón", "de: Ufer"} <= set(map(str.strip, lines))
    found = run("hwsd", "lookup", "bank.n", "--lang", "de", "--json").json()
    assert [homonym["translations"] for homonym in found] == [{"de": ["Ufer"]}, {"de": []}]
