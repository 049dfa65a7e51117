"""What an inventory says about itself, in its Parquet file's metadata."""

from dataclasses import dataclass, field
from typing import Any

from hwsd_resource._io.versions import StoredFormat
from hwsd_resource.identifiers.editions import WORDNET_30
from hwsd_resource.store.columns import FORMAT_VERSION

INVENTORY_FORMAT = StoredFormat(FORMAT_VERSION, "format_version")


@dataclass(frozen=True)
class Metadata:
    """An inventory's name, terms and history. A new field needs a default, for older files."""

    name: str
    version: str
    licence: str
    credit: str
    base_iri: str
    labelling: str
    annotators: dict[str, str] = field(default_factory=dict)
    agreement: dict[str, Any] = field(default_factory=dict)
    retired: dict[str, dict[str, Any]] = field(default_factory=dict)
    inputs: dict[str, str] = field(default_factory=dict)
    edition: str = str(WORDNET_30)
    format_version: int = FORMAT_VERSION
