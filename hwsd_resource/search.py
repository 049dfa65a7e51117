"""Find homonyms by whatever a user types: a word, an entry, a sense key or an id."""

from hwsd_resource.enums import POS_NAMES, Pos
from hwsd_resource.errors import NotFoundError
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.identifiers.ids import FamilyId, HomonymId
from hwsd_resource.inventory import Inventory
from hwsd_resource.records import Homonym


def search(inventory: Inventory, text: str, pos: str | None = None) -> tuple[Homonym, ...]:
    """The homonyms that the text names. If there are none, the error suggests other words."""
    if homonyms := inventory.get_homonyms(text, pos):
        return homonyms
    if "%" in text:
        return (inventory.homonym_of(text),)
    if HomonymId.parse(text):
        return (inventory.get_homonym(text),)
    if FamilyId.parse(text):
        return inventory.get_family(text).homonyms
    if (entry := Entry.parse(text)) and (
        homonyms := inventory.get_homonyms(entry.lemma, entry.pos)
    ):
        return homonyms
    raise NotFoundError(_advice(inventory, text, pos))


def _advice(inventory: Inventory, word: str, pos: str | None) -> str:
    from hwsd_resource.suggestions import suggest

    message = f"{inventory.edition} has no {POS_NAMES[Pos.parse(pos)] if pos else 'word'} {word!r}"
    if others := dict.fromkeys(POS_NAMES[h.pos] for h in inventory.get_homonyms(word)):
        message += f"; it has the {' and the '.join(others)}"
    if suggestions := suggest(inventory, word, pos):
        message += f"; did you mean {', '.join(suggestions).replace('_', ' ')}?"
    return message
