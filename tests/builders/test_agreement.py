import csv
import random

import pandas as pd
import pytest
from statsmodels.stats import inter_rater

from conftest import TEAM
from hwsd_builders.agreement import fleiss_kappa


def statsmodels_kappa(ratings):
    return inter_rater.fleiss_kappa(inter_rater.aggregate_raters(ratings)[0])


def votes_of(ratings):
    return pd.DataFrame(
        {"entry": f"w{row // 3}.n", "sense_key": f"k{row}", "annotator": rater, "number": number}
        for row, numbers in enumerate(ratings)
        for rater, number in enumerate(numbers)
    )


@pytest.mark.parametrize("raters", [2, 3, 7])
def test_kappa_matches_statsmodels(raters):
    draw = random.Random(raters)
    ratings = [
        [truth if draw.random() < 0.8 else draw.randrange(4) for _ in range(raters)]
        for truth in (draw.randrange(4) for _ in range(300))
    ]
    outside_overlap = [[1], [2], [0]]
    result = fleiss_kappa(votes_of(ratings + outside_overlap))
    assert result.kappa == pytest.approx(statsmodels_kappa(ratings))
    low, high = result.interval
    assert result.kappa - 0.1 < low < result.kappa < high < result.kappa + 0.1


def test_kappa_with_uneven_overlap():
    # Agreement is (1 + 1/3) / 2; the categories' shares are 2/3 and 1/3, so chance is 5/9.
    assert fleiss_kappa(votes_of([[1, 1], [1, 2, 2]])).kappa == pytest.approx(0.25)


@pytest.mark.parametrize("ratings", [[[1], [2]], [[1, 1], [1, 1]]])
def test_kappa_is_undefined_without_overlap_or_variety(ratings):
    assert fleiss_kappa(votes_of(ratings)).kappa is None


def test_agreement_command(run):
    report = run("hwsd-build", "agreement", "--annotations", TEAM, "--json").json()
    assert [(a["annotator"], a["with_majority"], a["compared"]) for a in report["annotators"]] == [
        ("ana", 9, 9),
        ("ben", 8, 9),
        ("cai", 3, 5),
    ]
    verbs = [[1, 1, 1], [1, 1, 2], [2, 1, 2], [2, 2, 2], [1, 1, 2]]
    assert report["by_pos"]["v"]["kappa"] == pytest.approx(statsmodels_kappa(verbs))
    assert len(report["disputed"]) == 4
    assert "(ana: none, ben: 2)" in run("hwsd-build", "agreement", "--annotations", TEAM).out


def test_two_real_annotators(data, run, tmp_path):
    run("hwsd-build", "init", tmp_path, "--empty")
    choices, headwords = {}, {}
    for name in "12":
        with (data / "reference" / f"two-annotators-{name}.csv").open(encoding="utf-8") as file:
            rows = list(csv.DictReader(file))
        lines = ["sense_key,headword"]
        for row in rows:
            entry = row["word"], row["pos"]
            choices.setdefault((entry, row["wn_id"]), {})[name] = row["lemma"]
            headwords.setdefault(entry, set()).update([row["lemma"]] if row["lemma"] else [])
            lines.append(f"{row['wn_id']},{row['lemma'] or 'none'}")
        (tmp_path / "annotators" / f"p{name}.csv").write_text("\n".join(lines))
        with (tmp_path / "inventory.toml").open("a") as file:
            file.write(f'p{name} = "person"\n')
    lines = [f"{w}\t{p}\t{h}" for (w, p), names in headwords.items() for h in names or ["unused"]]
    (tmp_path / "dictionary.tsv").write_text("\n".join(["lemma\tpos\theadword", *lines]))

    report = run("hwsd-build", "agreement", "--annotations", tmp_path, "--json").json()
    ratings = [
        [["", *sorted(headwords[entry], key=str.lower)].index(pair[name]) for name in "12"]
        for (entry, _), pair in choices.items()
    ]
    assert report["overall"]["senses"] == 286
    assert len(report["disputed"]) == sum(first != second for first, second in ratings) > 0
    assert report["overall"]["kappa"] == pytest.approx(statsmodels_kappa(ratings))
