"""Find homonyms by whatever a user types: a word, an entry, a sense, a synset or an id."""

from contextlib import suppress

from hwsd_resource.enums import POS_NAMES, Pos
from hwsd_resource.errors import NotFoundError
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.identifiers.ids import FamilyId, HomonymId
from hwsd_resource.identifiers.sense_ids import keys_in
from hwsd_resource.identifiers.synsets import parse_synset
from hwsd_resource.inventory import Inventory
from hwsd_resource.records import Homonym


def search(inventory: Inventory, text: str, pos: str | None = None) -> tuple[Homonym, ...]:
    """The homonyms that the text names. If there are none, the error suggests other words."""
    if homonyms := inventory.get_homonyms(text, pos):
        return homonyms
    if "%" in text or keys_in(text):
        return (inventory.homonym_of(text),)
    if HomonymId.parse(text):
        return (inventory.get_homonym(text),)
    if FamilyId.parse(text):
        return inventory.get_family(text).homonyms
    if (entry := Entry.parse(text)) and (
        homonyms := inventory.get_homonyms(entry.lemma, entry.pos)
    ):
        return homonyms
    if parse_synset(text):
        return _of_synset_or_sense(inventory, text)
    raise NotFoundError(_advice(inventory, text, pos))


def _of_synset_or_sense(inventory: Inventory, text: str) -> tuple[Homonym, ...]:
    """OMW's id of a sense is shaped like a synset's, with a lemma after the lexicon's name."""
    with suppress(NotFoundError):
        return (inventory.homonym_of(text),)
    return inventory.homonyms_of_synset(text)


def _advice(inventory: Inventory, word: str, pos: str | None) -> str:
    from hwsd_resource.suggestions import suggest

    message = f"{inventory.edition} has no {POS_NAMES[Pos.parse(pos)] if pos else 'word'} {word!r}"
    if others := dict.fromkeys(POS_NAMES[h.pos] for h in inventory.get_homonyms(word)):
        message += f"; it has the {' and the '.join(others)}"
    if suggestions := suggest(inventory, word, pos):
        message += f"; did you mean {', '.join(suggestions).replace('_', ' ')}?"
    return message
