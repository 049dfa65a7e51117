"""Homonyms as `hwsd lookup` and `hwsd list` print them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from hwsd_resource import Family, Homonym, Inventory
from hwsd_resource.enums import POS_NAMES

Translations = Mapping[str, Mapping[str, Sequence[str]]]  # words, by homonym id and language


def as_records(
    homonyms: Sequence[Homonym], translations: Translations | None = None
) -> list[dict[str, object]]:
    """Plain data for --json."""
    return [
        {**h._asdict(), "senses": [sense._asdict() for sense in h.senses]}
        | ({"translations": translations[h.id]} if translations else {})
        for h in homonyms
    ]


def as_dictionary(
    inventory: Inventory,
    homonyms: Sequence[Homonym],
    examples: bool,
    translations: Translations | None = None,
) -> str:
    """Each word's families, the commonest first, and under each its parts of speech."""

    def lines_of(homonym: Homonym) -> Iterator[str]:
        return _homonym_lines(homonym, examples, translations[homonym.id] if translations else {})

    blocks = []
    for lemma, group in groupby(homonyms, lambda homonym: homonym.lemma):
        shown = list(dict.fromkeys(group))
        families = inventory.get_families(lemma)
        if len(families) < 2:
            blocks += ["\n".join(lines_of(homonym)) for homonym in shown]
            continue
        for family in sorted(families, key=lambda family: -(family.share or 0)):
            members = (homonym for homonym in shown if homonym.family == family.id)
            if lines := [line for member in members for line in lines_of(member)]:
                blocks.append("\n  ".join([_family_line(family), *lines]))
    return "\n\n".join(blocks)


def _family_line(family: Family) -> str:
    line = f"{family.id}  {family.label}"
    if family.share is None:
        return line
    percent = "under 1%" if family.share < 0.01 else f"about {min(family.share, 0.99):.0%}"
    return f"{line}  ({percent} of uses, model-judged)"


def _homonym_lines(
    homonym: Homonym, examples: bool, translations: Mapping[str, Sequence[str]]
) -> Iterator[str]:
    sound = f" /{homonym.pronunciation}/" if homonym.pronunciation else ""
    heading = f"{homonym.form}{sound}, {POS_NAMES[homonym.pos]}"
    yield f"{homonym.id}  {heading}: {homonym.label} ({homonym.kind})"
    for lang, words in translations.items():
        yield f"   {lang}: {', '.join(words) or '(no translation)'}"
    for sense in homonym.senses:
        yield f"{sense.number:4}. {sense.definition}  [{sense.key}]"
        if examples:
            yield from (f'      "{example}"' for example in sense.examples)
