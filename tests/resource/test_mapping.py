import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from hwsd_resource import (
    InputError,
    NotFoundError,
    homonym_of,
    map_senses,
)

KEYS = ["list%2:38:01::", None, "Earth%1:17:02::", "list%2:32:00::"]
IDS = ["list.v.h.02", None, homonym_of("earth%1:17:00::").id, "list.v.h.01"]


@pytest.mark.parametrize("repeats", [1, 2000])
def test_map_senses_keeps_lists_tuples_and_arrays(repeats):
    assert map_senses(KEYS * repeats) == IDS * repeats
    assert map_senses(tuple(KEYS * repeats)) == tuple(IDS * repeats)
    assert map_senses(np.array(KEYS * repeats)).tolist() == IDS * repeats


@pytest.mark.parametrize("dtype", [object, "str", "string", "category", pd.ArrowDtype(pa.string())])
def test_map_senses_keeps_a_series(dtype):
    keys, ids = (pd.Series(v, index=[9, 9, 2, 0], name="k", dtype=dtype) for v in (KEYS, IDS))
    pd.testing.assert_series_equal(map_senses(keys), ids, check_categorical=False)
    assert map_senses(keys[:0]).empty


@pytest.mark.parametrize(
    "make",
    [
        pa.array,
        lambda values: pa.array(values, pa.large_string()),
        lambda values: pa.chunked_array([values[:2], values[2:]]),
        lambda values: pa.array(values).dictionary_encode(),
    ],
)
def test_map_senses_keeps_arrow(make):
    mapped = map_senses(make(KEYS))
    assert (type(mapped), mapped.type) == (type(make(IDS)), make(IDS).type)
    assert mapped.to_pylist() == IDS


@pytest.mark.parametrize("repeats", [1, 2000])
@pytest.mark.parametrize("make", [list, pa.array, pd.Series, lambda v: pd.Series(v, dtype=object)])
def test_coercing_keeps_the_good_rows(make, repeats):
    keys = ["nonsense", "oewn-list__2.38.01..", None, "100_ml%1:23:01::", KEYS[3]] * repeats
    mapped = pa.array(map_senses(make(keys), errors="coerce"), from_pandas=True)
    assert mapped.to_pylist() == [None, "list.v.h.02", None, None, "list.v.h.01"] * repeats
    with pytest.raises(NotFoundError, match="nonsense"):
        map_senses(make(keys))


def test_coercing_takes_rows_that_are_no_text_and_categories():
    assert map_senses([7, KEYS[0]], errors="coerce") == [None, IDS[0]]
    mapped = map_senses(pd.Series(["x", KEYS[0]], dtype="category"), errors="coerce")
    assert (mapped.isna().tolist(), list(mapped.cat.categories)) == ([True, False], IDS[:1])
    with pytest.raises(InputError, match="'raise' or 'coerce', not 'ignore'"):
        map_senses(KEYS, errors="ignore")
