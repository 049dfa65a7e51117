from argparse import ArgumentParser, Namespace
from contextlib import suppress

from hwsd_cli import common
from hwsd_resource import Homonym, InputError, Inventory, NotFoundError
from hwsd_resource.names import POS_NAMES, normal_lemma, normal_pos, parse_homonym_id


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("words", nargs="+", metavar="WORD", help="a lemma, a sense key or an id")
    parser.add_argument("--pos", help="only this part of speech")
    parser.add_argument("--examples", action="store_true", help="show WordNet's examples too")
    common.add_inventory(parser)
    common.add_json(parser)


def run(arguments: Namespace) -> int:
    inventory = Inventory(arguments.inventory)
    found: list[Homonym] = []
    status = 0
    for word in arguments.words:
        try:
            found += _find(inventory, word, arguments.pos)
        except NotFoundError as error:
            common.progress(f"hwsd: {error}")
            status = 1
    if arguments.json:
        common.print_json(
            [{**h._asdict(), "senses": [sense._asdict() for sense in h.senses]} for h in found]
        )
    elif found:
        print("\n\n".join(_describe(homonym, arguments.examples) for homonym in found))
    return status


def _find(inventory: Inventory, word: str, pos: str | None) -> tuple[Homonym, ...]:
    if homonyms := inventory.get_homonyms(word, pos):
        return homonyms
    if "%" in word:
        return (inventory.homonym_of(word),)
    if parse_homonym_id(normal_lemma(word)):
        return (inventory.get_homonym(word),)
    lemma, _, tag = word.rpartition(".")
    with suppress(InputError):  # an entry, such as bank.n
        if homonyms := inventory.get_homonyms(lemma, tag):
            return homonyms

    from hwsd_resource.suggestions import suggest

    message = f"WordNet 3.0 has no {POS_NAMES[normal_pos(pos)] if pos else 'word'} {word!r}"
    if others := dict.fromkeys(POS_NAMES[h.pos] for h in inventory.get_homonyms(word)):
        message += f"; it has the {' and the '.join(others)}"
    if suggestions := suggest(inventory, word, pos):
        message += f"; did you mean {', '.join(suggestions).replace('_', ' ')}?"
    raise NotFoundError(message)


def _describe(homonym: Homonym, examples: bool) -> str:
    lines = [f"{homonym.id}  {homonym.form}: {homonym.label} ({homonym.kind})"]
    for sense in homonym.senses:
        lines.append(f"{sense.number:4}. {sense.definition}  [{sense.key}]")
        if examples:
            lines += [f'      "{example}"' for example in sense.examples]
    return "\n".join(lines)
