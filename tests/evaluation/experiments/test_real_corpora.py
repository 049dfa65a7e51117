import json

import pandas as pd
import pyarrow as pa
import pytest

from hwsd_resource.store.columns import COLUMNS, Scope
from hwsd_resource.store.parquet import write_inventory
from small_models import MINILM


@pytest.fixture
def validate(run, data, tmp_path):
    def validate(*options, status=0):
        common = ["--cpu", "--quick", "--json", "--data", data / "corpora", "--out", tmp_path]
        return run("hwsd-build", "validate", *common, *options, status=status).json()

    return validate


@pytest.mark.slow
def test_the_bundled_inventory_passes(validate, run, tmp_path):
    report = validate()
    assert [threshold["passed"] for threshold in report["thresholds"]] == [True] * 3
    (probe,) = report["probe"]
    assert probe["model"] == MINILM
    assert min(probe["cosine"], probe["euclidean"]) > probe["most_frequent_sense"]
    assert len(report["systems"]) == 9
    assert json.loads((tmp_path / "report.json").read_bytes()) == report
    page = (tmp_path / "report.html").read_text("utf-8")
    assert all(text in page for text in ("another split", "data:image/png", "Seed: 0", "Table 8"))
    listed = ["--entries", tmp_path / "least-distinct.tsv", "--out", tmp_path / "sheet.xlsx"]
    run("hwsd-build", "sheet", *listed)
    worst = report["cohesion"][0]["by_entry"][0]["entry"]
    sheet = pd.read_excel(tmp_path / "sheet.xlsx", header=None)
    assert f"{worst.rpartition('.')[0]}%" in sheet.to_csv()


@pytest.mark.slow
def test_shuffled_homonyms_fail(validate, inventory, tmp_path):
    frame = inventory.select(["lemma", "pos"]).to_pandas()
    shuffled = frame.sample(frac=1, random_state=0).assign(
        entry=frame.groupby(["lemma", "pos"]).ngroup()
    )
    order = pa.array(shuffled.sort_values("entry", kind="stable").index)
    table = inventory.sort_by([("lemma", "ascending"), ("pos", "ascending")])
    for name in (n for n, c in COLUMNS.items() if c.scope in (Scope.HOMONYM, Scope.FAMILY)):
        table = table.set_column(table.column_names.index(name), name, inventory[name].take(order))
    write_inventory(table, tmp_path / "shuffled.parquet")
    report = validate(
        tmp_path / "shuffled.parquet", "--only", "probe", "--only", "cohesion", status=1
    )
    assert (report["faults"], report["valid"]) == ([], False)
    assert report["thresholds"][-1]["passed"] is False
