"""Families, sounds and shares beside people's: ``python -m benchmarks.labels DIR``."""

import csv
import sys
from collections import Counter
from itertools import combinations
from pathlib import Path

from scipy.stats import spearmanr

from hwsd_resource import Homonym, get_families, get_homonyms, homonym_of

NOT_COUNTED = ("read", "nestle", "celtic")  # their readings are not those of WordNet's homonyms


def _rows(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t"))


def family_pairs(data: Path) -> Counter[tuple[bool, bool]]:
    """Pairs of homonyms, by whether they are under one headword, and in one family."""
    headwords: dict[Homonym, Counter[str]] = {}
    for row in _rows(data / "reference" / "headwords.tsv"):
        headwords.setdefault(homonym_of(row["sense_key"]), Counter())[row["headword"]] += 1
    usual = {homonym: counts.most_common(1)[0][0] for homonym, counts in headwords.items()}
    return Counter(
        (usual[a] == usual[b], a.family == b.family)
        for lemma in {homonym.lemma for homonym in usual}
        for a, b in combinations(filter(usual.__contains__, get_homonyms(lemma)), 2)
        if a.pos != b.pos
    )


def heteronyms(data: Path) -> Counter[bool]:
    """Known heteronyms with several homonyms, by whether we give them several sounds."""
    spellings = {row["homograph"] for row in _rows(data / "pronunciation" / "wordids.tsv")}
    found = map(get_homonyms, spellings.difference(NOT_COUNTED))
    return Counter(
        len({h.pronunciation for h in homonyms}) > 1 for homonyms in found if homonyms[1:]
    )


def share_correlation(data: Path) -> tuple[int, float]:
    """The number of words that can be compared, and Spearman's correlation on them."""
    pairs = []
    for row in _rows(data / "reference" / "dominance.tsv"):
        shares = [family.share for family in get_families(row["word"]) if family.kind == "word"]
        if len(shares) > 1:
            pairs.append((max(shares), float(row["commonest_percent"])))
    return len(pairs), spearmanr(pairs).statistic


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    counts, sounds = family_pairs(folder), heteronyms(folder)
    for title, together in (("different headwords", False), ("one headword", True)):
        total = counts[together, True] + counts[together, False]
        print(f"Pairs under {title}: {total}; we agree on {counts[together, together] / total:.1%}")
    print(f"Heteronyms told apart: {sounds[True]} of {sounds.total()}")
    print("Shares, on {} words: Spearman {:.2f}".format(*share_correlation(folder)))
