"""Find homonyms by whatever a user types: a word, an entry, a sense, a synset or an id."""

from contextlib import suppress

from hwsd_resource.enums import POS_NAMES, Pos
from hwsd_resource.errors import NotFoundError
from hwsd_resource.identifiers.entries import Entry, normal_lemma
from hwsd_resource.identifiers.ids import FamilyId, HomonymId
from hwsd_resource.identifiers.sense_ids import keys_in
from hwsd_resource.identifiers.synsets import parse_synset
from hwsd_resource.inventory import Inventory
from hwsd_resource.records import Homonym
from hwsd_resource.text.morphology import likely_lemmas


def search(inventory: Inventory, text: str, pos: str | None = None) -> tuple[Homonym, ...]:
    """The homonyms that the text names. If there are none, the error suggests other words."""
    if homonyms := inventory.get_homonyms(text, pos):
        return homonyms
    named = _named_by(inventory, text)
    if not named:
        raise NotFoundError(_advice(inventory, text, pos))
    if pos is None:
        return named
    wanted = Pos.parse(pos)
    if of_pos := tuple(homonym for homonym in named if homonym.pos == wanted):
        return of_pos
    raise NotFoundError(f"{text} names no {POS_NAMES[wanted]}")


def other_lemmas(inventory: Inventory, word: str, pos: str | None = None) -> list[str]:
    """The lemmas that a word may be an inflection of, besides itself: for saw, see."""
    lemma = normal_lemma(word)
    return sorted(
        {
            base
            for tag in (POS_NAMES if pos is None else [Pos.parse(pos)])
            for base in likely_lemmas(lemma, tag)
            if base != lemma and inventory.get_homonyms(base, tag)
        }
    )


def _named_by(inventory: Inventory, text: str) -> tuple[Homonym, ...]:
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
    return _of_synset_or_sense(inventory, text) if parse_synset(text) else ()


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
