"""A sense as every reader of a wordnet gives it, and as the snapshot stores it."""

from typing import TypedDict


class StoredSense(TypedDict):
    """One row of the snapshot. Its other columns are derived from these."""

    sense_key: str
    sense_number: int
    offset: int
    ili: str | None
    definition: str | None
    examples: list[str]
    count: int
    aliases: list[str]
    type: str  # the part of speech, with s for a satellite
    forms: list[str]  # all of the synset's lemmas
    instance: bool
