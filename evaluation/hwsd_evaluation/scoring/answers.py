"""Read a system's key file, and refuse one whose score would mean nothing."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from hwsd_evaluation.corpora.corpus import Instance
from hwsd_evaluation.corpora.homonym_ids import split_name
from hwsd_evaluation.corpora.key_files import (
    SENSEVAL_MARKS,
    KeyLine,
    is_answer,
    is_sense_key,
    read_keys,
)
from hwsd_evaluation.corpora.layout import CorpusFiles
from hwsd_evaluation.corpora.remapped import check_inventory
from hwsd_evaluation.scoring.meanings import Meanings, Use
from hwsd_evaluation.scoring.scores import Answers, uses_of
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.store.traversal import synset_ids

FEW = 5  # so many odd answers are plain mistakes
# Of the ids in a file of the paper's, about a quarter are named after a synonym of their word.
MAX_SHARE_OF_SYNONYMS = 0.1
MAX_SHARE_OF_STRAYS = 0.1


def read_answers(path: Path, instances: Sequence[Instance], lexicon: HomonymLexicon) -> Answers:
    """The answers in a key file, with their weights, if they can be scored on these instances."""
    lines = {id: line for id, line in read_keys(path).items() if line.keys}
    answers = {id: line.weighted if line.weights else line.keys for id, line in lines.items()}
    if path == (files := CorpusFiles.find(path)).gold:
        check_inventory(files, lexicon)
    uses = uses_of(instances, answers)
    try:
        if not uses:
            raise InputError(f"it answers no instance of the gold; {_advice(instances)}")
        meanings = Meanings(uses, lexicon)
        _refuse_foreign_ids(uses, instances, meanings)
        _refuse_not_understood(uses, instances, meanings)
        _refuse_other_columns([lines[i.id] for i in instances if i.id in lines], instances)
        if 2 * len(respelled(instances, answers, lexicon)) > max(uses.total(), 2 * FEW):
            raise InputError(
                "most of its keys are spelled otherwise than the gold's, and senses compare as "
                f"written; {_advice(instances)}"
            )
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return answers


def respelled(
    instances: Sequence[Instance], answers: Answers, lexicon: HomonymLexicon
) -> list[str]:
    """The answers that name a right sense, but in another spelling than the gold's."""
    return [
        answer
        for instance in instances
        for answer in answers.get(instance.id, ())
        if answer not in instance.gold
        and lexicon.find_key(answer) in [lexicon.key(key) for key in instance.gold]
    ]


def _advice(instances: Sequence[Instance]) -> str:
    return f"its lines should look like '{instances[0].id} {instances[0].gold[0]}'"


def _refuse_not_understood(
    uses: Counter[Use], instances: Sequence[Instance], meanings: Meanings
) -> None:
    unknown = Counter({use: count for use, count in uses.items() if not meanings.homonyms(*use)})
    if unknown.total() == uses.total() or unknown.total() > max(FEW, uses.total() / 2):
        _, example = next(iter(unknown))
        raise InputError(
            f"{unknown.total():,} of its {uses.total():,} answers, such as {example!r}, are "
            f"neither WordNet 3.0 sense keys nor this inventory's homonym ids; {_advice(instances)}"
        )


def _refuse_other_columns(lines: list[KeyLine], instances: Sequence[Instance]) -> None:
    """A lemma, a tag or its homonym beside each answer would take a share of its credit."""

    def other_texts(line: KeyLine) -> list[str]:
        keys = [key for key in line.keys if key not in SENSEVAL_MARKS]
        answers = [*filter(is_sense_key, keys)] or [*filter(is_answer, keys)]
        return [key for key in keys if key not in answers] if answers else []

    mixed = [line for line in lines if len(line.keys) > 1 and other_texts(line)]
    if len(mixed) > min(FEW, len(lines) / 2):
        other = other_texts(mixed[0])[0]
        raise InputError(
            f"line {mixed[0].number} has {other!r} beside its answer, which is no weight and no "
            f"answer of the same kind; remove that column: {_advice(instances)}"
        )


def _refuse_foreign_ids(
    uses: Counter[Use], instances: Sequence[Instance], meanings: Meanings
) -> None:
    """Bare ids do not say whose they are, but another inventory's often fit no candidate here."""
    lexicon = meanings.lexicon
    ids = {(entry, answer): id for entry, answer in uses if (id := split_name(answer)[1])}
    if not ids:
        return
    # A few instances have gold senses of a second entry.
    second_entries = {(i.entry, Entry.of_key(key)) for i in instances for key in i.gold[1:]}
    strays = [
        (entry, answer)
        for (entry, answer), id in ids.items()
        if (entry, id.entry) not in second_entries
        and not set(meanings.homonyms(entry, answer)) & set(lexicon.homonyms(entry))
    ]
    of_synonyms = _named_after_synonyms({use: ids[use].entry for use in strays}, lexicon)
    many_strays = len(strays) > max(FEW, MAX_SHARE_OF_STRAYS * len(ids))
    if many_strays or len(of_synonyms) > MAX_SHARE_OF_SYNONYMS * len(ids):
        entry, answer = (of_synonyms or strays)[0]
        raise InputError(
            f"its ids are those of another inventory than {meanings.own_ids.name}: {len(strays):,} "
            f"of {len(ids):,} are no homonym of their word here, such as {answer} for {entry}. "
            "Name their inventory with --inventory (`hwsd-build import` makes the paper's), "
            "or give sense keys"
        )


def _named_after_synonyms(named_after: dict[Use, Entry], lexicon: HomonymLexicon) -> list[Use]:
    """The uses whose id is named after another entry that shares a synset with their own."""
    if not named_after:
        return []
    keys, synsets = lexicon.table["sense_key"].to_pylist(), synset_ids(lexicon.table).to_pylist()
    synset_by_key = dict(zip(keys, synsets, strict=True))

    def synsets_of(entry: Entry) -> set[str]:
        return {synset_by_key[key] for key in lexicon.keys_by_entry.get(entry, ())}

    return [
        (entry, answer)
        for (entry, answer), other in named_after.items()
        if other != entry and synsets_of(entry) & synsets_of(other)
    ]
