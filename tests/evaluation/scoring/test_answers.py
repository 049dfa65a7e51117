import pandas as pd
import pytest

from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.scoring.report import score_file
from hwsd_resource import InputError
from small_corpora import INCLUDE, LEAN, NAME, SMALL, regrouped

SOIL, BANK = "soil%1:27:01::", "bank%1:17:01::"


@pytest.fixture
def scored(tmp_path, lexicon):
    """Score answers against gold keys, each given as the rest of the lines t0, t1 and so on."""

    def scored(gold, answers, inventory=None, first=""):
        for name, column in (("gold", gold), ("answers", answers)):
            lines = (f"{first} t{number} {keys}\n" for number, keys in enumerate(column))
            (tmp_path / name).write_text("".join(lines))
        catalogue = Catalogue.open(inventory) if inventory else Catalogue(lexicon, None)
        return score_file(catalogue, str(tmp_path / "gold"), tmp_path / "answers")

    return scored


def test_confidences_and_weights(scored):
    assert scored([BANK, NAME], [f"{BANK} 0.97", f"{NAME}/0.88"]).scores.sense.f1 == 100
    scores = scored([NAME], [f"{NAME}/5 {INCLUDE}/3 {LEAN}/2"], SMALL).scores
    assert (scores.sense.f1, scores.homonym.f1) == (50, 80)


def test_sensevals_files(scored):
    found = scored([NAME, f"{LEAN} U", "U"], [NAME, NAME, NAME], SMALL, first="list.v")
    assert (found.scores.sense.f1, found.unassigned, found.scores.unknown_ids) == (50, ["t2"], [])
    assert "only U or P, not scored: 1, such as t2" in str(found)


def test_a_bare_id_is_unanswered_in_the_answers_and_an_error_in_the_gold(scored):
    scores = scored([NAME, NAME], ["", NAME], SMALL).scores
    assert (scores.sense.precision, scores.sense.recall) == (100, 50)
    with pytest.raises(InputError, match="gold:1: t0 has no gold answer"):
        scored(["", NAME], [NAME, NAME], SMALL)


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        (["list.v.99"], "1 of its 1 answers, such as 'list.v.99', are neither"),
        (["00945853"] * 20, "20 of its 20 answers"),
        ([NAME, *["list%2:99:00::"] * 19], "19 of its 20 answers"),
        ([f"{NAME} VERB"] * 20, "line 1 has 'VERB' beside its answer"),
        ([f"list {NAME}"], "line 1 has 'list' beside its answer"),
        ([f"{NAME} list.v.h.01"] * 20, "line 1 has 'list.v.h.01' beside its answer"),
        ([NAME.upper()] * 20, "spelled otherwise than the gold's"),
        ([NAME, "hwsd:list.v.h.01"], "an id of another inventory, hwsd, not of team"),
    ],
)
def test_files_whose_score_would_mean_nothing(scored, answers, message):
    with pytest.raises(InputError, match=message):
        scored([NAME] * 20, answers, SMALL)


def test_a_few_mistakes_are_wrong_and_reported(scored):
    mistakes = ["list.v.h.09", "bass.n.h.01", "nonsense", "junk%1:99:00::"]
    found = scored([NAME] * 10, [*mistakes, "TEAM:list.v.h.01", *["list.v.h.01"] * 5], SMALL)
    assert (found.scores.homonym.f1, found.scores.sense.f1) == (60, None)
    assert found.scores.unknown_keys == ["junk%1:99:00::", "list.v.h.09", "nonsense"]
    assert found.other_words == ["bass.n.h.01"]


def test_ids_named_after_synonyms_are_another_inventorys(scored):
    with pytest.raises(InputError, match=r"another inventory .* grime\.n\.h\.01 for soil\.n"):
        scored([SOIL, BANK], ["grime.n.h.01", "bank.n.h.01"])


def test_one_slip_among_many_ids_is_only_wrong(scored, lexicon):
    keys = list(lexicon.homonym_by_key)[1000:1099]
    found = scored([SOIL, *keys], ["grime.n.h.01", *map(lexicon.homonym_by_key.get, keys)])
    assert (found.scores.homonym.f1, found.other_words) == (99, ["grime.n.h.01"])


def test_many_ids_that_were_never_given_out_are_another_inventorys(scored, lexicon):
    keys = list(lexicon.homonym_by_key)[1000:1100]
    ids = [lexicon.homonym_by_key[key] for key in keys]
    with pytest.raises(InputError, match="those of another inventory"):
        scored(keys, [*(f"{id}7" for id in ids[:30]), *ids[30:]])


def test_an_imported_inventory_takes_published_ids_and_its_own(scored, tmp_path):
    published = {"list.v.h.01": "list.v.h.02", "list.v.h.02": "lean.v.h.01"}
    imported = regrouped(tmp_path / "imported.parquet", {}, published=published)
    for answers in (["list.v.h.02", "lean.v.h.01"], ["list.v.h.01", "list.v.h.02"]):
        assert scored([NAME, LEAN], answers, imported).scores.homonym.f1 == 100
        assert scored([LEAN, NAME], answers, imported).scores.homonym.f1 == 0
    with pytest.raises(InputError, match="do not tell which is meant"):
        scored([LEAN], ["list.v.h.02"], imported)
    assert scored([LEAN], ["team:list.v.h.02"], imported).scores.homonym.f1 == 100


@pytest.mark.slow
def test_the_papers_own_ids(scored, data, run, tmp_path):
    paper = tmp_path / "paper.parquet"
    run("hwsd-build", "import", data / "reference" / "wn_homonyms.sample.pkl", "--out", paper)
    senses = pd.read_parquet(paper).dropna(subset="published_id")
    for column in ("published_id", "homonym_id"):
        assert scored(senses.sense_key, senses[column], paper).scores.homonym.f1 == 100
    with pytest.raises(InputError, match="another inventory than hwsd"):
        scored(senses.sense_key, senses.published_id)
