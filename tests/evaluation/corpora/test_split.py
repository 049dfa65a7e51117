import pytest

from conftest import contents
from hwsd_evaluation.corpora import split
from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.corpora.corpus import Corpus, Sentence
from hwsd_evaluation.corpora.key_files import read_keys
from hwsd_evaluation.corpora.remap import write_split
from hwsd_resource import InputError
from small_corpora import NAME, SMALL, own_corpora, regrouped, write_corpus


def test_the_frozen_split(catalogue):
    train, dev, test = map(catalogue.corpus, ("train", "dev", "test"))
    assert (len(dev.sentences), len(test.sentences)) == (900, 1800)

    def letters(sentence):
        return "".join(filter(str.isalnum, "".join(sentence.words).lower()))

    held_out = [dev, test, *map(catalogue.corpus, ("semeval2007", "ALL_NEW"))]
    assert not {letters(s) for c in held_out for s in c.sentences} & set(
        map(letters, train.sentences)
    )
    assert len(train.sentences) > 80_000


def test_a_passage_takes_the_sentences_it_contains_out_of_training():
    def corpus(*texts):
        return Corpus("", [Sentence(text, tuple(text.split()), (), (), ()) for text in texts])

    long = "The whole of this rather long test sentence is quoted in training"
    train = corpus("It's a bank .", "He ran", "Untouched", f"She said : {long}")
    kept = split.without_leaks(train, [corpus("It 's a BANK ! He ran off", long)])
    assert [sentence.id for sentence in kept.sentences] == ["Untouched"]


@pytest.fixture
def data_folder(tmp_path, monkeypatch):
    """A SemCor of nine sentences with *list*, two further test sets, and a frozen split."""
    verb = '<wf pos="VB" lemma="list" wnsn="1" lexsn="2:32:00::">list</wf>'
    text = "".join(f'<s snum="{n}">{verb}<wf>item{n}x</wf></s>' for n in range(9))
    (tmp_path / "semcor" / "tagfiles").mkdir(parents=True)
    (tmp_path / "semcor" / "tagfiles" / "br.xml").write_text(f"<context>{text}</context>")
    for name in ("semeval2007", "ALL_NEW"):
        (tmp_path / name).mkdir()
        write_corpus(tmp_path / name, name, [("list item8x", NAME)])
    (tmp_path / "frozen.tsv").write_text("sentence_id\tpart\nbr.s001\tdev\nbr.s002\ttest\n")
    monkeypatch.setattr(split, "FROZEN", tmp_path / "frozen.tsv")
    return tmp_path


def test_the_frozen_split_is_the_same_when_its_words_are_no_longer_homonymous(data_folder):
    merged = regrouped(data_folder / "merged.parquet", {"list.v.h.02": "list.v.h.01"})
    before = write_split(Catalogue.open(SMALL, data_folder), data_folder / "before")
    after = write_split(Catalogue.open(merged, data_folder), data_folder / "after")
    assert [report.parts["test"].homonym_ambiguous for report in (before, after)] == [1, 0]
    for name in ("split.tsv", "train.senses.key.txt", "dev.senses.key.txt", "test.senses.key.txt"):
        assert (data_folder / "before" / name).read_text() == (
            data_folder / "after" / name
        ).read_text()
    trained = [id for id in read_keys(data_folder / "after" / "train.gold.key.txt") if "br" in id]
    assert trained == [f"br.s00{n}.t000" for n in (0, 3, 4, 5, 6, 7)]


def test_too_few_sentences_are_shared_in_proportion(tmp_path):
    catalogue = Catalogue.open(SMALL)
    pool = catalogue.corpus(str(own_corpora(tmp_path)[0]))
    assert sorted(split.draw(pool, catalogue.lexicon, 1).values()) == ["dev"] * 4 + ["test"] * 8
    with pytest.raises(InputError, match="only 2 sentences"):
        split.draw(Corpus("", pool.sentences[:2]), catalogue.lexicon, 1)


def test_split_replaces_a_users_file_only_by_force(data_folder, run):
    out = data_folder / "out"
    out.mkdir()
    (out / "split.tsv").write_text("mine")
    command = ["hwsd-build", "split", "--data", data_folder, "--inventory", SMALL, "--out", out]
    assert "split.tsv exists" in run(*command, status=2).err
    assert [data for data in contents(out).values() if data] == [b"mine"]
    assert run(*command, "--force", "--json").json()["dev"]["fine_ambiguous"] == 1
    assert (out / "split.tsv").read_text() == split.FROZEN.read_text()
    assert "| train" in run(*command).out
