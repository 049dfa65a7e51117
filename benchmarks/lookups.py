"""The lookup functions and `hwsd lookup`, beside wn and pandas."""

import json
import random
import shutil
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from benchmarks.harness import SEED, Row, process, python, warm
from hwsd_cli.main import BUILD_COMMANDS, USER_COMMANDS
from hwsd_resource import load_table, locations

_OURS = "from hwsd_resource import *; get_homonyms('warm')"
_WN = "import wn; wordnet = wn.Wordnet('omw-en', expand=''); wordnet.senses('warm')"
_EACH = "for word, pos, key, id in sample: "


def run(data: Path) -> Iterator[Row]:
    adding = python(f"import wn; wn.add({str(data / 'wordnet' / 'omw-en.xml.xz')!r})")
    opening = "from hwsd_resource import Inventory; Inventory('other.parquet').get_homonyms('bank')"
    _another_inventory()
    yield Row("`Inventory(path)`, first opening", python(opening), "`wn.add` of omw-en", adding)
    cold = python("import wn; [s.synset().definition() for s in wn.senses('bank')]", 21)
    yield Row("New process, `Inventory(path)`", python(opening, 21), "wn", cold)
    yield Row("New process, `get_homonyms`", python(_OURS, 21), "wn", cold)
    families = python("from hwsd_resource import get_families; get_families('bank')", 21)
    yield Row("New process, `get_families`", families, "wn", cold)
    yield Row("`hwsd lookup bank`", process(["hwsd", "lookup", "bank"], 21), "wn", cold)
    listing = python(
        f"{_WN}; [word.lemma() for word in wordnet.words(pos='v') if word.senses()[1:]]"
    )
    ours = process(["hwsd", "list", "--pos", "v"], 3)
    yield Row("`hwsd list --pos v`", ours, "wn, listing polysemous verbs", listing)
    yield from _help()
    table = load_table()
    yield from _warm_lookups(table)
    yield from _synsets(table)
    yield from _tables(table)


def _another_inventory() -> None:
    import pyarrow.parquet as pq

    pq.write_table(pq.read_table(locations.INVENTORY), "other.parquet", compression="zstd")


def _help() -> Iterator[Row]:
    commands = [["hwsd", name] for name in USER_COMMANDS]
    commands += [["hwsd-build", name] for name in BUILD_COMMANDS]
    commands += [["hwsd"], ["hwsd-build"]]
    slowest = max(process([*command, "--help"], 5) for command in commands)
    yield Row("The slowest `--help`", slowest, "wn's", process(["python", "-m", "wn", "--help"], 5))


def _warm_lookups(table: pd.DataFrame) -> Iterator[Row]:
    """No lemma is asked for twice, and neither side keeps its results."""
    senses = table.sample(frac=1, random_state=SEED).drop_duplicates("lemma")
    senses["lemma"] = senses["lemma"].str.replace("_", " ")
    setup = "import json; sample = json.load(open('sample.json'))\n"
    for size in (100, 20_000):
        sample = senses[:size][["lemma", "pos", "sense_key", "homonym_id"]].to_numpy().tolist()
        Path("sample.json").write_text(json.dumps(sample))
        of_word, of_entry = (
            warm(setup + _WN, f"{_EACH}[s.synset().definition() for s in wordnet.senses({a})]", 3)
            for a in ("word", "word, pos")
        )
        for function, argument, theirs in (
            ("get_homonyms", "word", of_word),
            ("get_families", "word", of_word),
            ("homonym_of", "key", of_entry),
            ("get_homonym", "id", of_entry),
        ):
            ours = warm(setup + _OURS, f"{_EACH}{function}({argument})", 3)
            yield Row(f"`{function}`, {size:,} new {argument}s", ours, "wn", theirs)
    words = [word for word, *_ in sample[:5000]]
    printing = "[print(s.synset().definition()) for s in wordnet.senses(word)]"
    theirs = python(f"{setup}{_WN}\nfor word, *_ in sample[:5000]: {printing}")
    yield Row("`hwsd lookup`, 5,000 words", process(["hwsd", "lookup", *words]), "wn", theirs)
    nearest = "difflib.get_close_matches('homonim', wordnet.lemmas())"
    theirs = python(f"{_WN}; import difflib; {nearest}")
    ours = process(["hwsd", "lookup", "homonim"], 5, status=1)
    yield Row("`hwsd lookup`, misspelt", ours, "wn and difflib", theirs)


def _synsets(table: pd.DataFrame) -> Iterator[Row]:
    """Ours gives each lemma's senses too. wn is timed both with and without those."""
    whole = "[s.synset().definition() for word in synset.words() for s in word.senses()]"
    reading = "synset.lemmas(), synset.definition()"
    cold = python(f"import wn; synset = wn.synset('omw-en-02084071-n'); {reading}", 21)
    for id in ("n02084071", "oewn-02086723-n"):
        ours = python(f"from hwsd_resource import *; homonyms_of_synset({id!r})", 21)
        yield Row(f"New process, `homonyms_of_synset`, `{id}`", ours, "wn", cold)

    synsets = table.drop_duplicates("ili").sample(20_000, random_state=SEED)
    types = synsets["synset"].str.rsplit(".", n=2).str[1]
    synsets["id"] = "omw-en-" + synsets["offset"].astype(str).str.zfill(8) + "-" + types
    synsets[["id", "ili"]].to_json("synsets.json", orient="values")
    setup = "import json; sample = json.load(open('synsets.json'))\n"
    for name, argument, finding in (
        ("ids", "id", "wordnet.synset(id)"),
        ("ILIs", "ili", "wordnet.synsets(ili=ili)[0]"),
    ):
        each = "for id, ili in sample: "
        ours = warm(setup + _OURS, f"{each}homonyms_of_synset({argument})", 3)
        for peer, work in (("wn", whole), ("wn, the synset alone", reading)):
            theirs = warm(setup + _WN, f"{each}synset = {finding}; {work}", 3)
            yield Row(f"`homonyms_of_synset`, 20,000 new {name}", ours, peer, theirs)


def _tables(table: pd.DataFrame) -> Iterator[Row]:
    shutil.copyfile(locations.INVENTORY, "copy.parquet")
    setup = f"import pandas as pd; {_OURS}"
    ours, theirs = (
        warm(setup, code, 3) for code in ("load_table()", "pd.read_parquet('copy.parquet')")
    )
    yield Row("`load_table`", ours, "`pandas.read_parquet`", theirs)
    pairs = "pairs = pd.read_parquet('copy.parquet', columns=['sense_key', 'homonym_id'])"
    for size in (1000, 10**7):
        keys = random.Random(SEED).choices(table["sense_key"].tolist(), k=size)
        pd.DataFrame({"sense_key": keys}).to_parquet("keys.parquet")
        loaded = f"{setup}; corpus = pd.read_parquet('keys.parquet'); keys = corpus['sense_key']"
        ours = warm(f"{loaded}; map_senses(keys[-1:])", "map_senses(keys)", 3)
        theirs = warm(f"{loaded}; {pairs}", "corpus.merge(pairs, 'left')", 3)
        yield Row(f"`map_senses`, a Series of {size:,}", ours, "a merge, table loaded", theirs)
    listed = f"{loaded}; keys = keys.tolist()"
    theirs = warm(f"{listed}; {pairs}; ids = dict(pairs.values)", "[ids[key] for key in keys]")
    yield Row("the same as a list", warm(listed, "map_senses(keys)"), "a dict, loaded", theirs)
