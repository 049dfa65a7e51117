"""What a user may have meant by a word that the inventory lacks."""

from rapidfuzz import process
from rapidfuzz.distance import OSA

from hwsd_resource.enums import POS_NAMES, Pos
from hwsd_resource.identifiers.entries import normal_lemma
from hwsd_resource.inventory import Inventory
from hwsd_resource.text.morphology import base_forms

MAX_SUGGESTIONS = 5


def suggest(inventory: Inventory, word: str, pos: str | None = None) -> list[str]:
    """Its base forms if it has any, or else the nearest spellings, the commonest words first."""
    lemma = normal_lemma(word)
    first, separator, rest = lemma.partition("_")
    bases = [
        base
        for tag in (POS_NAMES if pos is None else [Pos.parse(pos)])
        for base in (
            *base_forms(lemma, tag),
            *(b + separator + rest for b in base_forms(first, tag)),
        )
        if inventory.get_homonyms(base, tag)
    ]
    if bases or not lemma or inventory.get_homonyms(lemma):
        return list(dict.fromkeys(bases))

    edits = 1 if len(lemma) < 5 else 2
    near = process.extract(
        lemma, inventory.lemmas(), scorer=OSA.distance, score_cutoff=edits, limit=None
    )
    ranked = sorted(
        (distance, -sum(1 + sense.count for h in homonyms for sense in h.senses), other)
        for other, distance, _ in near
        if (homonyms := inventory.get_homonyms(other, pos))
    )
    return [other for _, _, other in ranked[:MAX_SUGGESTIONS]]
