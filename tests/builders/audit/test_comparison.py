import csv

from conftest import TEAM


def test_compare_counts(run, tmp_path):
    with (tmp_path / "a.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=";").writerows(
            [
                ("Homonym ID", "Sense Key"),
                *[("x", "list%2:32:00::"), ("y", "list%2:38:00::")],
                *[("x", "bass%1:07:01::"), ("x", "bass%1:05:00::")],
            ]
        )
    stored = TEAM.parent / "inventory.parquet"
    report = run("hwsd-build", "compare", tmp_path / "a.csv", stored, "--json").json()
    assert report["classes"][-1] == {
        **{"case": "lower-case", "pos": "all", "entries": 2, "identical": 1, "a_splits": 1},
        **{"both_split": 1, "identical_where_a_splits": 1, "a_whole": 1, "only_b_splits": 1},
    }
    assert "bass.n   A: 1 8   B: 1 | 8" in run("hwsd-build", "compare", tmp_path / "a.csv").out


def test_a_sorted_table_is_compared_whole(run, samples):
    report = run(
        "hwsd-build", "compare", samples / "sorted-compare.csv", "--json", "--summary"
    ).json()
    assert (report["senses"], report["entries"], "differences" in report) == (13, 3, False)
