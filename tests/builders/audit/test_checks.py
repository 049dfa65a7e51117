import pyarrow as pa
import pytest

from hwsd_builders.audit.checks import check_inventory
from hwsd_resource.store.columns import COLUMNS


def changed(table, column, key, value):
    rows = [{**row, column: value} if row["sense_key"] == key else row for row in table.to_pylist()]
    return pa.Table.from_pylist(rows, table.schema)


@pytest.mark.parametrize(
    ("column", "value", "fault"),
    [
        ("count", -1, ("E108", "list%2:32:00:: has the impossible count -1")),
        ("provenance", "guess", ("E108", "list%2:32:00:: has the unknown provenance 'guess'")),
        (
            "homonym_id",
            "list.v.h.1",
            ("E106", "list%2:32:00:: has the malformed homonym_id 'list.v.h.1'"),
        ),
        (
            "homonym_id",
            "tilt.v.h.01",
            ("E106", "list%2:32:00:: is in tilt.v.h.01, which is not an id of its entry"),
        ),
        ("form", "List", ("E107", "the rows of list.v.h.01 disagree on its form")),
        ("definition", None, ("E105", "list%2:32:00:: has no definition")),
    ],
)
def test_each_declared_rule_is_checked(team, column, value, fault):
    table = changed(team.build(), column, "list%2:32:00::", value)
    assert next(check_inventory(table, team.wordnet)) == fault


def test_a_rule_takes_only_its_declaration(team, monkeypatch):
    monkeypatch.setitem(COLUMNS, "headword", COLUMNS["headword"]._replace(pattern="^[0-9f]"))
    faults = list(check_inventory(team.build(), team.wordnet))
    assert [message.split()[-1] for _, message in faults] == ["'low'"] * 5


def test_a_synset_is_not_known_by_its_ili(team):
    def without_ilis(table):
        return table.set_column(
            table.column_names.index("ili"), "ili", pa.array(["in"] * len(table))
        )

    assert list(check_inventory(without_ilis(team.build()), without_ilis(team.wordnet))) == []
