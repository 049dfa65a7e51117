"""The kinds of permanent id that builds give out. A new kind is one more line in ``ID_KINDS``."""

from collections.abc import Callable
from typing import NamedTuple

from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.identifiers.ids import FamilyId, HomonymId, PermanentId


class IdKind(NamedTuple):
    """Where one kind of id is in the tables of senses, and what it is numbered within."""

    noun: str
    type: type[PermanentId]
    column: str
    scope_column: str
    cluster_column: str  # names each sense's group within its scope, before ids are given
    scope_of_key: Callable[[str], str]
    in_every_ledger: bool = False  # or else a ledger with none of them is older than the kind


HOMONYMS = IdKind(
    "homonym", HomonymId, "homonym_id", "entry", "cluster", Entry.of_key, in_every_ledger=True
)
FAMILIES = IdKind(
    "family", FamilyId, "family_id", "lemma", "family", lambda key: Entry.of_key(key).lemma
)
ID_KINDS = (HOMONYMS, FAMILIES)
