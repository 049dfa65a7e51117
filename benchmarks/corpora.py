"""Remapping, splitting and scoring."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Row, Timing, process, python, tenfold
from hwsd_resource import locations

_NLTK = """
import nltk
from nltk.corpus.reader import SemcorCorpusReader, WordNetCorpusReader
nltk.data.path[:] = ["."]
wordnet = WordNetCorpusReader(nltk.data.find("corpora/wordnet"), None)
reader = SemcorCorpusReader(nltk.data.find("corpora/semcor"), r"brown./tagfiles/.*xml", wordnet)
sum(1 for _ in reader.tagged_sents(tag="sem"))
"""
_PANDAS = f"""
import pandas as pd
ids = pd.read_parquet({locations.INVENTORY!r}).set_index('sense_key')['homonym_id']
keys = pd.Series({{line.split()[0]: line.split()[1:] for line in open(KEYS)}})
keys.explode().map(ids).groupby(level=0).agg(set)
"""


def run(data: Path) -> Iterator[Row]:
    corpora = data / "corpora"
    small = corpora / "semeval2007" / "semeval2007.gold.key.txt"
    mapping = python(f"KEYS = {str(small)!r}{_PANDAS}", 3)
    peer = "pandas, mapping the keys"
    yield Row("`remap`, SemEval-2007", _remap(small, 3), peer, mapping)
    yield Row(
        "`score`, SemEval-2007", process(["hwsd-build", "score", small, small], 3), peer, mapping
    )

    for archive in (corpora / "semcor.zip", data / "wordnet" / "wordnet.zip"):
        zipfile.ZipFile(archive).extractall("corpora")
    reading = python(_NLTK)
    yield Row("`remap`, SemCor", _remap(corpora / "semcor.zip", 3), "NLTK, reading only", reading)
    yield Row("`split`", process(["hwsd-build", "split", "--data", corpora]), "the same", reading)

    usual, large = (_copies_of_semcor(copies) for copies in (1, 10))
    scoring = [process(["hwsd-build", "score", keys, keys]) for keys in (large, usual)]
    yield Row("`score`, SemCor", scoring[1], peer, python(f"KEYS = {usual!r}{_PANDAS}"))
    yield tenfold("`score`, ten SemCors", *scoring)
    yield tenfold("`remap`, ten SemCors as one XML file", _remap(large), _remap(usual))


def _remap(corpus: object, repeats: int = 1) -> Timing:
    return process(["hwsd-build", "remap", corpus, "--out", "remapped"], repeats)


def _copies_of_semcor(copies: int) -> str:
    """The key file of a corpus in Raganato's format."""
    xml = re.sub(' candidates="[^"]*"', "", Path("remapped/semcor.data.xml").read_text("utf-8"))
    body = xml[xml.index("<text ") : xml.rindex("</corpus>")]
    keys = Path("remapped/semcor.senses.key.txt").read_text("utf-8").splitlines(keepends=True)
    with open(f"x{copies}.data.xml", "w", encoding="utf-8") as file:
        texts = (body.replace(' id="', f' id="c{copy}.') for copy in range(copies))
        file.writelines(["<corpus>", *texts, "</corpus>"])
    with open(name := f"x{copies}.gold.key.txt", "w", encoding="utf-8") as file:
        file.writelines(f"c{copy}.{line}" for copy in range(copies) for line in keys)
    return name
