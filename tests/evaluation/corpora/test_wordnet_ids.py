import shutil

import pytest

from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.corpora.key_files import read_keys
from hwsd_evaluation.scoring.report import score_file
from hwsd_resource import InputError, homonym_of
from small_corpora import INCLUDE, KEYS, NAME, XML

FORMS = [
    *("{pos}{offset:08d}", "{offset:08d}-{pos}", "{offset:08d}-{type}", "wn:{offset:08d}{pos}"),
    *("omw-en-{offset:08d}-{type}", "{ili}", "{synset}", "omw-en-{lemma}-{offset:08d}-{type}"),
]


def rewritten(keys, form):
    def as_form(key):
        homonym = homonym_of(key)
        sense = next((s for s in homonym.senses if s.key == key), homonym.senses[0])
        type = sense.synset.split(".")[-2]
        return form.format(**sense._asdict(), pos=homonym.pos, type=type, lemma=homonym.lemma)

    lines = map(str.split, keys.splitlines())
    return "".join(f"{id} {' '.join(map(as_form, rest))}\n" for id, *rest in lines)


@pytest.fixture
def scored(tmp_path, lexicon):
    def scored(gold, answers, xml=XML):
        if xml:
            (tmp_path / "c.data.xml").write_text(xml)
        (tmp_path / "c.gold.key.txt").write_text(gold)
        (tmp_path / "answers").write_text(answers)
        catalogue = Catalogue(lexicon, None)
        return score_file(catalogue, str(tmp_path / "c.gold.key.txt"), tmp_path / "answers")

    return scored


@pytest.mark.parametrize("form", FORMS)
def test_answers_and_gold_in_each_form(scored, form):
    """The gold has NLTK's key for Earth, which a synset must match too."""
    other = rewritten(KEYS, form)
    for gold, answers in ((KEYS, other), (other, other), (other, f"t0 {INCLUDE}")):
        assert scored(gold, answers).scores.sense.precision == 100


def test_a_synset_of_another_word_is_wrong_and_reported(scored):
    found = scored(KEYS, "t0 oewn-list__2.32.00..\nt1 oewn-09236472-n")
    assert (found.scores.sense.f1, found.scores.homonym.f1) == (50, 50)
    assert found.other_words == ["bank%1:17:01::"]


def test_weights_of_one_sense_in_two_forms_add_up(scored):
    found = scored(f"t0 {NAME}", f"t0 {NAME}/1 list.v.01/2 list.v.03/1")
    assert found.scores.sense.f1 == 75


def test_offsets_of_another_edition_are_refused_with_advice(scored):
    with pytest.raises(InputError, match="write oewn-09236472-n"):
        scored("t0 bank%1:17:01::", "t0 09236472-n", xml=None)


@pytest.mark.parametrize(
    ("gold", "xml", "message"),
    [
        ("t1 earth.n.01", None, "nothing tells which of them t1 is"),
        ("t1 bank.n.01", XML, "bank.n.01 is a synset of bank, but t1 is 'earth'"),
        ("t1 n09213566", XML, "txt:1: unknown id 'n09213566'; WordNet 3.0 does not have it"),
        ("t1 100_ml%1:23:01::", XML, "it is in Open English WordNet"),
    ],
)
def test_gold_that_names_no_one_sense(scored, gold, xml, message):
    with pytest.raises(InputError, match=message):
        scored(gold, KEYS, xml)


def test_a_synset_of_one_lemma_needs_no_text(scored):
    assert scored("t0 bank.n.01", "t0 bank%1:17:01::", xml=None).scores.sense.f1 == 100


@pytest.mark.parametrize("line", [f"list.v list.v.12 {NAME}", f"d0 list.v.12 {NAME}"])
def test_sensevals_instance_ids_are_no_synsets(tmp_path, line):
    (tmp_path / "keys").write_text(line)
    assert read_keys(tmp_path / "keys")["list.v.12"].keys == (NAME,)


@pytest.mark.slow
@pytest.mark.parametrize("form", FORMS)
def test_semeval_2007_in_each_form(data, tmp_path, run, form):
    source = data / "corpora" / "semeval2007"
    xml = shutil.copyfile(source / "semeval2007.data.xml", tmp_path / "semeval2007.data.xml")
    keys = tmp_path / "semeval2007.gold.key.txt"
    keys.write_text(rewritten((source / keys.name).read_text(), form))
    scores = run("hwsd-build", "score", source, keys, "--json").json()
    assert [scores[level]["f1"] for level in ("fine", "homonym", "ambiguous")] == [100] * 3
    run("hwsd-build", "remap", xml, "--out", tmp_path / "out")
    senses = (tmp_path / "out" / "semeval2007.senses.key.txt").read_text()
    assert senses == (source / keys.name).read_text()
