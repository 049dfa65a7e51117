"""Read the CMU Pronouncing Dictionary, and write its ARPAbet as General American IPA."""

import lzma
import re
from pathlib import Path

Phones = tuple[str, ...]


def _table(pairs: str) -> dict[str, str]:
    return dict(pair.split(":") for pair in pairs.split())


_VOWELS = _table("AA:ɑ AE:æ AH:ʌ AO:ɔ AW:aʊ AY:aɪ EH:ɛ ER:ɝ EY:eɪ IH:ɪ IY:i OW:oʊ OY:ɔɪ UH:ʊ UW:u")
_REDUCED = {"AH0": "ə", "ER0": "ɚ"}
_CONSONANTS = _table(
    "B:b CH:tʃ D:d DH:ð F:f G:ɡ HH:h JH:dʒ K:k L:l M:m N:n NG:ŋ P:p R:ɹ S:s SH:ʃ T:t TH:θ V:v "
    "W:w Y:j Z:z ZH:ʒ"
)
_STRESS_MARKS = {"0": "", "1": "ˈ", "2": "ˌ"}
# The consonants that can open an English syllable, at the end of a run of consonants.
_ONSET = re.compile(
    r"\b(S [PTK] R|S P L|S K W|S [PK] Y|[PBTDKGF] R|TH R|SH R|[PBKGFS] L|[TDKGS] W|[PBKGFVM] Y"
    r"|HH [WY]|S [PTKMNF]|(?!NG)[A-Z]+)$"
)


def read_cmudict(path: Path) -> dict[str, list[Phones]]:
    """Each word's variants, from cmudict.dict.xz."""
    variants: dict[str, list[Phones]] = {}
    with lzma.open(path, "rt", encoding="utf-8") as file:
        for line in file:
            word, *phones = line.partition("#")[0].split()
            variants.setdefault(word.partition("(")[0], []).append(tuple(phones))
    return variants


def to_ipa(phones: Phones) -> str:
    """A stress mark goes before its syllable's longest onset; one syllable needs no mark."""
    stresses = [phone[-1] for phone in phones if phone[-1] in _STRESS_MARKS]
    if stresses.count("1") != 1:
        raise ValueError(f"{' '.join(phones)} needs exactly one primary stress")
    written: list[str] = []
    consonants: list[str] = []
    for phone in phones:
        if phone in _CONSONANTS:
            consonants.append(phone)
            written.append(_CONSONANTS[phone])
        elif phone[:-1] in _VOWELS and phone[-1] in _STRESS_MARKS:
            onset = _ONSET.search(" ".join(consonants))
            opens_word = len(consonants) == len(written)
            length = len(consonants) if opens_word else len(onset[0].split()) if onset else 0
            if len(stresses) > 1:
                written.insert(len(written) - length, _STRESS_MARKS[phone[-1]])
            written.append(_REDUCED.get(phone, _VOWELS[phone[:-1]]))
            consonants = []
        else:
            raise ValueError(f"{phone} is not ARPAbet; every vowel needs a stress")
    return tidied("".join(written))


def tidied(ipa: str) -> str:
    """Without the secondary stress after the main one, which CMUdict marks unevenly."""
    before, main, after = re.sub("ɚ([ˈˌ])(?=[aeiouɑæʌɔɛɪʊ])", r"ə\1ɹ", ipa).partition("ˈ")
    return before + main + after.replace("ˌ", "")
