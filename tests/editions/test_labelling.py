import pytest

from labelling.__main__ import check_answer
from labelling.editions import Editions
from labelling.sheets import by_entry
from labelling.stages import Sources
from small_editions import ALE, FISH, GUITAR, TO_FISH, VOICE


@pytest.fixture
def stage(linked_team, edition, tmp_path):
    entries = by_entry(linked_team.build().to_pylist())
    stage = Editions(
        entries, linked_team.folder, Sources(None, None, (edition,)), "editions.model-a"
    )
    stage.write_sheets(tmp_path / "work")
    return stage


def test_a_sheet_has_the_lemmas_that_need_a_judgement(stage, tmp_path):
    batch = tmp_path / "work" / "editions.model-a-01"
    assert sorted((batch / "entries").read_text("utf-8").split()) == ["bass", "zorb"]
    assert " x2 (n) a pale ale\n" in (batch / "sheet-1.txt").read_text("utf-8")


def test_an_answer_becomes_votes(stage):
    answer = "bass x1 n1 | x2 new 2 n a beer ~n4 | x3 n4 w catch perch ~/bæs/"
    assert check_answer(stage, ["bass"], answer) == (
        [
            [GUITAR, VOICE, "", "", "", ""],
            [ALE, "none", "name", "a beer", "2", FISH],
            [TO_FISH, FISH, "word", "catch perch", "", "bæs"],
        ],
        [],
    )


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        ("", "no line"),
        ("bass x1 n1", "a part for each of x1 x2 x3"),
        ("bass x1 x2 | x2 n1 | x3 n1", "an old or an earlier sense"),
        ("bass x1 n1 | x2 n1 | x3 n1", "needs a kind"),
        ("bass x1 n1 | x2 n1 | x3 n1 w play low", "end x3 with ~"),
    ],
)
def test_an_incomplete_answer_is_refused(stage, answer, fault):
    _, (found,) = check_answer(stage, ["bass"], answer)
    assert fault in found
