"""Map many sense keys at once, keeping the caller's container."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from hwsd_resource.errors import InputError

if TYPE_CHECKING:
    import pyarrow as pa

# Below this many keys, looking each one up is faster than loading the table.
FEW_KEYS = 5_000

IdOf = Callable[[Any], str | None]  # None makes a null


def map_senses(keys: Any, id_of: IdOf, table: Callable[[], pa.Table]) -> Any:
    """Ids for keys, from ``id_of`` one key or, for many, from a ``table`` of keys and ids."""
    if isinstance(keys, str | bytes) or not hasattr(keys, "__iter__"):
        raise InputError(f"expected several sense keys, not {keys!r}; for one, use homonym_of")
    if _is(keys, "pyarrow", "Array") or _is(keys, "pyarrow", "ChunkedArray"):
        return _map_arrow(keys, id_of, table())
    if _is(keys, "pandas", "Series") or _is(keys, "pandas", "Index"):
        return _map_pandas(keys, id_of, table)
    if _is(keys, "pandas", "DataFrame"):
        raise InputError("expected a column of sense keys, not a whole DataFrame")
    if _is(keys, "numpy", "ndarray"):
        ids = _map_list(keys.ravel().tolist(), id_of, table)
        return sys.modules["numpy"].array(ids, dtype=object).reshape(keys.shape)
    ids = _map_list(keys if isinstance(keys, list) else list(keys), id_of, table)
    return tuple(ids) if isinstance(keys, tuple) else ids


def _is(value: object, module: str, name: str) -> bool:
    return module in sys.modules and isinstance(value, getattr(sys.modules[module], name))


def _is_null(value: object) -> bool:
    if isinstance(value, float):
        return value != value
    return value is None or value is getattr(sys.modules.get("pandas"), "NA", None)


def _map_list(keys: list[Any], id_of: IdOf, table: Callable[[], pa.Table]) -> list[Any]:
    class Ids(dict[Any, Any]):
        def __missing__(self, key: Any) -> Any:
            self[key] = key if _is_null(key) else id_of(key)
            return self[key]

    ids = Ids()
    if len(keys) >= FEW_KEYS:
        ids.update(zip(*(column.to_pylist() for column in table().columns), strict=True))
    try:
        return list(map(ids.__getitem__, keys))
    except TypeError as error:
        raise InputError(f"expected one sense key per item: {error}") from error


def _map_pandas(keys: Any, id_of: IdOf, table: Callable[[], pa.Table]) -> Any:
    import pandas as pd
    import pyarrow as pa

    dtype: Any
    if keys.dtype == object or keys.dtype.kind == "f":  # an all-null column is read as floats
        ids, dtype = _map_list(keys.tolist(), id_of, table), object
    else:
        mapped = _map_arrow(pa.array(keys), id_of, table())
        dtype = keys.dtype
        if isinstance(dtype, pd.CategoricalDtype):
            ids, dtype = mapped.to_pandas().array, "category"
        else:
            ids = pd.array(mapped, dtype=dtype)
    if isinstance(keys, pd.Index):
        return pd.Index(ids, name=keys.name, dtype=dtype)
    return pd.Series(ids, index=keys.index, name=keys.name, dtype=dtype)


def _map_arrow(keys: Any, id_of: IdOf, table: pa.Table) -> Any:
    import pyarrow as pa
    import pyarrow.compute as pc

    chunked = isinstance(keys, pa.ChunkedArray)
    if pa.types.is_dictionary(keys.type):
        # Decoded first, since a dictionary may list keys that no row uses.
        ids = _map_arrow(keys.cast(keys.type.value_type), id_of, table)
        return ids.dictionary_encode()
    if keys.null_count == len(keys):
        return keys
    if keys.type not in (pa.string(), pa.large_string(), pa.string_view()):
        raise InputError(f"expected sense keys as strings, not as {keys.type}")

    texts = keys.cast(pa.large_string())
    known, ids = (column.combine_chunks().cast(pa.large_string()) for column in table.columns)
    positions = pc.index_in(texts, known)
    if positions.null_count > texts.null_count:  # keys in another tool's spelling, or unknown
        others = pc.unique(texts.filter(positions.is_null())).drop_null()
        other_ids = pa.array(map(id_of, others.to_pylist()), pa.large_string())
        ids = pa.concat_arrays([ids, other_ids])
        positions = pc.index_in(texts, pa.concat_arrays([known, others]))
    mapped = pc.take(ids, positions).cast(keys.type)
    return pa.chunked_array([mapped]) if chunked and isinstance(mapped, pa.Array) else mapped
