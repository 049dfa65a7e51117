"""An inventory in other formats: one module per format, and the release that holds them all."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import rdflib

__all__ = ["to_graph"]


def to_graph(
    word: str, pos: str | None = None, inventory: str | os.PathLike[str] | None = None
) -> rdflib.Graph:
    """A word's families, homonyms, senses and synsets, as the release's RDF has them."""
    from hwsd_exports.rdf.graph import word_graph

    return word_graph(word, pos, inventory)
