"""Lookups on Open English WordNet, beside wn on the same lexicon."""

import json
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import SEED, Row, process, python, warm
from hwsd_resource import Inventory

_LEXICON = "oewn:2025+"
_OURS = f"from hwsd_resource import Inventory; ours = Inventory(wordnet={_LEXICON!r})"
_WN = f"import wn; theirs = wn.Wordnet({_LEXICON!r}, expand='')"
_DEFINITIONS = "[s.synset().definition() for s in theirs.senses({})]"
_SAMPLE = "import json; sample = json.load(open('sample.json'))"
_EACH = "for word, pos, key, id in sample: "


def run(data: Path) -> Iterator[Row]:
    adding = python(f"import wn; wn.add({str(data / 'wordnet' / 'oewn-2025-plus.xml.xz')!r})")
    opening = f"{_OURS}; ours.get_homonyms('bank')"
    yield Row("OEWN, first opening", python(opening), "`wn.add` of it", adding)
    cold = python(f"{_WN}; {_DEFINITIONS.format(repr('bank'))}", 21)
    yield Row("OEWN, new process, `get_homonyms`", python(opening, 21), "wn", cold)
    lookup = process(["hwsd", "lookup", "bank", "--wordnet", _LEXICON], 21)
    yield Row("OEWN, `hwsd lookup bank`", lookup, "wn", cold)
    yield from _warm_lookups()


def _warm_lookups() -> Iterator[Row]:
    """No lemma is asked for twice, and neither side keeps its results."""
    table = Inventory(wordnet=_LEXICON).load_table()
    senses = table.sample(frac=1, random_state=SEED).drop_duplicates("lemma")
    senses["lemma"] = senses["lemma"].str.replace("_", " ")
    for size in (100, 20_000):
        sample = senses[:size][["lemma", "pos", "sense_key", "homonym_id"]].to_numpy().tolist()
        Path("sample.json").write_text(json.dumps(sample))
        of_word, of_entry = (
            warm(f"{_SAMPLE}; {_WN}; theirs.senses('warm')", _EACH + _DEFINITIONS.format(asked), 3)
            for asked in ("word", "word, pos")
        )
        for function, argument, theirs in (
            ("get_homonyms", "word", of_word),
            ("homonym_of", "key", of_entry),
            ("get_homonym", "id", of_entry),
        ):
            setup = f"{_SAMPLE}; {_OURS}; ours.get_homonyms('warm')"
            ours = warm(setup, f"{_EACH}ours.{function}({argument})", 3)
            yield Row(f"OEWN, `{function}`, {size:,} new {argument}s", ours, "wn", theirs)
