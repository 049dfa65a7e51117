import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from hwsd_resource import (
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
