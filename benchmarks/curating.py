"""The curators' commands, beside the few lines of pandas that do the core of each job."""

import pickle
import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Row, process, python, tenfold
from hwsd_resource import load_table, locations

_TABLE = f"import pandas as pd; table = pd.read_parquet({locations.INVENTORY!r})\n"
_KAPPA = """
import glob, pandas as pd
from statsmodels.stats.inter_rater import aggregate_raters, fleiss_kappa
files = glob.glob('three/annotators/*.tsv')
sheets = [pd.read_csv(file, sep='\\t', index_col='sense_key', comment='#') for file in files]
votes = pd.concat([sheet['headword'] for sheet in sheets], axis=1)
fleiss_kappa(aggregate_raters(votes.dropna().astype(str).to_numpy())[0])
"""
_DIFFERING = """
other = {}
both = table.merge(other, on='sense_key')
for _, entry in both[both.duplicated(['lemma', 'pos'], keep=False)].groupby(['lemma', 'pos']):
    (entry['homonym_id_x'].factorize()[0] == entry['homonym_id_y'].factorize()[0]).all()
"""


def run(data: Path) -> Iterator[Row]:
    copying = python(f"import shutil; shutil.copytree({locations.ANNOTATIONS!r}, 'copy')")
    yield Row("`init`", process(["hwsd-build", "init", "three"]), "`shutil.copytree`", copying)
    yield from _annotators()
    yield from _sheets()
    yield from _inventories(data)
    zipfile.ZipFile(wordnet := data / "wordnet" / "wordnet.zip").extractall("corpora")
    reading = """
import nltk; nltk.data.path[:] = ['.']
wordnet = nltk.corpus.reader.WordNetCorpusReader(nltk.data.find('corpora/wordnet'), None)
[(lemma.key(), lemma.count()) for synset in wordnet.all_synsets() for lemma in synset.lemmas()]
"""
    ours = process(["hwsd-build", "snapshot", wordnet, "--out", "snapshot"])
    yield Row("`snapshot`", ours, "NLTK, reading only", python(reading))


def _annotators() -> Iterator[Row]:
    team = Path(shutil.copytree("three", "thirty"))
    with (team / "inventory.toml").open("a") as settings:
        for path in list((team / "annotators").iterdir()):
            for copy in range(9):
                shutil.copyfile(path, path.with_stem(f"{path.stem}-{copy}"))
                settings.write(f'{path.stem}-{copy} = "model"\n')
    for command, *options in (["agreement"], ["release", "--trial"]):
        usual, large = (
            process(["hwsd-build", command, "--annotations", f, *options]) for f in ("three", team)
        )
        if command == "agreement":
            yield Row(
                "`agreement`, 3 annotators", usual, "statsmodels, no interval", python(_KAPPA)
            )
        yield tenfold(f"`{command}`, 30 annotators", large, usual)


def _sheets() -> Iterator[Row]:
    sheet = (
        "table[{}][['sense_key', 'lemma', 'definition', 'examples', 'label']].to_excel('p.xlsx')"
    )
    for what, words, rows in (
        ("one word", ["bank"], "table['lemma'] == 'bank'"),
        ("the dictionary", [], "table['provenance'] != 'U1'"),
    ):
        ours = process(["hwsd-build", "sheet", *words, "--out", f"{len(words)}.xlsx"])
        yield Row(f"`sheet`, {what}", ours, "pandas", python(_TABLE + sheet.format(rows)))


def _inventories(data: Path) -> Iterator[Row]:
    published: dict[str, dict[str, list[tuple[str, str]]]] = {}
    for row in load_table().itertuples():
        homonyms = published.setdefault(f"{row.lemma}.{row.pos}", {})
        homonyms.setdefault(row.homonym_id, []).append((row.synset, row.definition))
    Path("whole.pkl").write_bytes(pickle.dumps(published))
    rewriting = python(f"{_TABLE}table.to_parquet('p.parquet', compression='zstd')")
    sample = data / "reference" / "wn_homonyms.sample.pkl"
    for what, path in (("996 entries", sample), ("every entry", "whole.pkl")):
        ours = process(["hwsd-build", "import", path, "--out", f"{what[0]}.parquet"])
        yield Row(f"`import`, {what}", ours, "pandas, copying an inventory", rewriting)

    linguists = data / "reference" / "linguists.tsv"
    for what, path, other in (
        ("a table", linguists, f"pd.read_csv({str(linguists)!r}, sep='\\t')"),
        ("an inventory", "9.parquet", "pd.read_parquet('9.parquet')"),
    ):
        theirs = python(_TABLE + _DIFFERING.format(f"{other}[['sense_key', 'homonym_id']]"))
        yield Row(f"`compare`, {what}", process(["hwsd-build", "compare", path]), "pandas", theirs)
    for what, path in (("no change", locations.INVENTORY), ("many changes", "9.parquet")):
        ours = process(["hwsd-build", "diff", locations.INVENTORY, path])
        yield Row(f"`diff`, {what}", ours, "the same pandas", theirs)
