import pytest

from hwsd_evaluation.corpora.corpus import Instance
from hwsd_evaluation.scoring.scores import score
from hwsd_resource.enums import Level
from hwsd_resource.identifiers.entries import Entry
from small_corpora import LEAN, NAME, SMALL


def test_scores_worked_out_by_hand(lexicon):
    instances = [Instance(name, 0, Entry("list.v"), ("list%2:32:00::",)) for name in "abcd"]
    instances.append(Instance("e", 0, Entry("abbey.n"), ("abbey%1:06:00::",)))
    answers = {
        "a": ["list%2:32:00::", "list%2:38:00::"],  # half right at both levels
        "b": ["list%2:41:00::"],  # the right homonym
        "c": ["nonsense"],
        "e": ["abbey%1:06:00::"],
        "z": ["list%2:32:00::"],
    }
    report = score(instances, answers, lexicon)
    levels = (report.at(Level.SENSE), report.at(Level.HOMONYM), report.ambiguous)
    assert [(level.precision, level.recall) for level in levels] == [
        (37.5, 30),
        (62.5, 50),
        (50, 37.5),
    ]
    assert report.sense.f1 == pytest.approx(100 / 3)
    assert (report.unknown_keys, report.unknown_ids) == (["nonsense"], ["z"])


@pytest.mark.parametrize(
    ("system", "corpus", "f1"),
    [
        ("esc", "ALL_NEW", 81.6),
        ("bem", "ALL_NEW", 79.5),
        ("glossbert", "ALL_NEW", 77.4),
        ("first-sense", "ALL", 65.2),
        ("mfs-partial", "ALL", 64.8),
    ],
)
def test_published_scores(data, run, system, corpus, f1):
    (gold,) = (data / "corpora" / corpus).glob("*.gold.key.txt")
    predicted = data / "corpora" / "predictions" / f"{system}.{corpus}.key.txt"
    fine = run("hwsd-build", "score", gold, predicted, "--json").json()["fine"]
    assert round(fine["f1"], 1) == f1
    assert fine["interval"][0] < f1 < fine["interval"][1]


def test_a_score_is_rounded_once(tmp_path, run):
    """3,895 of 4,917 is 79.21497, which four decimals would make 79.215."""
    (tmp_path / "gold.txt").write_text("".join(f"t{n} {NAME}\n" for n in range(4917)))
    lines = (f"t{n} {NAME if n < 3895 else LEAN}\n" for n in range(4917))
    (tmp_path / "answers.txt").write_text("".join(lines))
    command = [
        "hwsd-build",
        "score",
        tmp_path / "gold.txt",
        tmp_path / "answers.txt",
        "--inventory",
        SMALL,
    ]
    printed = run(*command).out
    assert (printed.count("79.21"), printed.count("79.22")) == (9, 0)
    assert round(run(*command, "--json").json()["fine"]["f1"], 2) == 79.21
