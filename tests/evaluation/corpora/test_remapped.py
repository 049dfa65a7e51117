"""The stored corpus has t0 to t5 as LEAN, in list.v.h.02, and t6 to t11 as NAME, in h.01."""

import shutil

import pytest

from conftest import STORED
from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.corpora.remap import remap_corpus
from hwsd_evaluation.scoring.report import score_file
from hwsd_resource import InputError
from small_corpora import LEAN, NAME, SMALL, regrouped

H1, H2, H3, H4 = (f"list.v.h.0{number}" for number in range(1, 5))
REGROUPINGS = {
    "merge": ({H1: H3, H2: H3}, {H1: [H3], H2: [H3]}),
    "split": ({LEAN: H3, H2: H4}, {H2: [H3, H4]}),
    "move": ({LEAN: H1}, {}),
}


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(STORED / "remapped", tmp_path / "remapped")


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def later(folder, regrouping):
    return Catalogue.open(regrouped(folder.parent / "later.parquet", *REGROUPINGS[regrouping]))


def report(catalogue, gold, predicted="a.senses.key.txt"):
    return score_file(catalogue, str(gold), STORED / "remapped" / predicted)


@pytest.mark.parametrize("regrouping", REGROUPINGS)
@pytest.mark.parametrize("name", ["", "a.data.xml", "a.gold.key.txt"])
def test_a_corpus_of_an_earlier_version_opens_whole(folder, regrouping, name):
    catalogue = later(folder, regrouping)
    assert catalogue.corpus(str(folder / name)) == Catalogue.open(SMALL).corpus(str(folder))
    scores = report(catalogue, folder / name).scores
    assert (scores.homonym.instances, scores.homonym.f1, scores.sense.f1) == (12, 100, 100)


@pytest.mark.parametrize(
    ("regrouping", "f1", "split_ids"), [("merge", 100, []), ("split", 75, [H2])]
)
def test_retired_ids_as_answers(folder, regrouping, f1, split_ids):
    found = report(later(folder, regrouping), folder, "a.gold.key.txt")
    assert (found.scores.homonym.f1, found.split_ids, found.scores.unknown_keys) == (
        f1,
        split_ids,
        [],
    )


@pytest.mark.parametrize("need_gold", [True, False])
def test_another_inventorys_corpus_is_refused(folder, tmp_path, need_gold):
    other = Catalogue.open(regrouped(tmp_path / "other.parquet", {LEAN: H1}, name="other"))
    with pytest.raises(InputError, match="another inventory"):
        other.corpus(str(folder), need_gold)
    with pytest.raises(InputError, match="another inventory"):
        report(other, folder / "a.senses.key.txt", "a.gold.key.txt")


@pytest.mark.parametrize("has_table", [True, False])
@pytest.mark.parametrize("name", ["", "a.gold.key.txt"])
def test_an_edited_homonym_is_the_gold(folder, name, has_table):
    if not has_table:
        (folder / "a.parquet").unlink()
    catalogue = Catalogue.open(SMALL)
    unedited = report(catalogue, folder)
    edit(folder / "a.gold.key.txt", f"t0 {H2}", f"t0 team:{H1}")
    found = report(catalogue, folder / name)
    assert (found.scores.homonym.f1, found.edited) == (pytest.approx(1100 / 12), ["t0"])
    assert found.scores.signature != unedited.scores.signature


def test_an_edit_outlasts_remapping_and_a_regrouping(folder, tmp_path):
    edit(folder / "a.gold.key.txt", f"t0 {H2}", f"t0 {H1}")
    remap_corpus(Catalogue.open(SMALL), str(folder), tmp_path / "again")
    for corpus in (folder, tmp_path / "again"):
        assert report(later(folder, "split"), corpus).edited == ["t0"]
        assert report(later(folder, "merge"), corpus).scores.homonym.f1 == 100


def test_an_edited_sense_is_the_gold(folder):
    edit(folder / "a.senses.key.txt", f"t0 {LEAN}", f"t0 {NAME}")
    edit(folder / "a.gold.key.txt", f"t1 {H2}", f"t1 {NAME}")
    scores = report(Catalogue.open(SMALL), folder).scores
    assert scores.sense.f1 == scores.homonym.f1 == pytest.approx(1000 / 12)


def test_a_removed_line_is_not_scored(folder):
    edit(folder / "a.gold.key.txt", f"t0 {H2}\n", "")
    scores = report(Catalogue.open(SMALL), folder / "a.gold.key.txt").scores
    assert (scores.homonym.instances, scores.unknown_ids) == (11, ["t0"])
    with pytest.raises(InputError, match="no line for t0"):
        report(Catalogue.open(SMALL), folder)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"t6 {H2}", "has since been split into"),
        ("t6 list.v.h.09", "is no homonym of list.v"),
        ("t6 bass.n.h.01", "is no homonym of list.v"),
        (f"t6 other:{H1}", "another inventory"),
        ("t6", "t6 has no gold answer"),
        (f"t66 {H1}", "no line for t66"),
    ],
)
def test_edits_that_cannot_be_carried_over(folder, line, message):
    edit(folder / "a.gold.key.txt", f"t6 {H1}", line)
    with pytest.raises(InputError, match=f"a.gold.key.txt:7: .*{message}"):
        report(later(folder, "split"), folder)


def test_without_the_table_only_a_moved_sense_is_in_doubt(folder):
    (folder / "a.parquet").unlink()
    for regrouping in ("merge", "split"):
        assert report(later(folder, regrouping), folder).scores.homonym.f1 == 100
    with pytest.raises(InputError, match="an edit cannot be told from a change"):
        report(later(folder, "move"), folder)
    (folder / "a.gold.key.txt").unlink()
    assert report(later(folder, "move"), folder).scores.homonym.f1 == 100
