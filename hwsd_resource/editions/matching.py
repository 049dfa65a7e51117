"""Find an edition's senses among known ones: by key, or else by lemma and ILI."""

import pyarrow as pa
import pyarrow.compute as pc


def match_senses(edition: pa.Table, known: pa.Table) -> pa.Array:
    """For each sense of an edition, its row in ``known``, or null if it is new.

    Both tables need sense_key, lemma, pos and ili.
    """
    by_key = pc.index_in(edition["sense_key"], known["sense_key"])
    by_ili = pc.index_in(_concepts(edition), _concepts(known), skip_nulls=True)
    return pc.coalesce(by_key, by_ili).combine_chunks()


def _concepts(senses: pa.Table) -> pa.ChunkedArray:
    """Null for a sense without an ILI."""
    return pc.binary_join_element_wise(senses["lemma"], senses["pos"], senses["ili"], " ")
