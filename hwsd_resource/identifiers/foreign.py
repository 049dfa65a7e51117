"""Other libraries' senses and synsets, as the ids that we read. Their holder has imported them."""

import sys
from typing import Any

from hwsd_resource.errors import InputError, NotFoundError
from hwsd_resource.identifiers.editions import PRINCETON, Edition
from hwsd_resource.identifiers.entries import normal_lemma
from hwsd_resource.identifiers.sense_ids import keys_in
from hwsd_resource.identifiers.synsets import OFFSET_DIGITS, numbering_of, parse_offset


def key_of(sense: Any) -> str:
    """The sense key of a ``wn.Sense`` or an NLTK ``Lemma``."""
    if _is_of_wn(sense, "Sense"):
        return _key_of_wn_sense(sense)
    key = getattr(sense, "key", None)
    if callable(key):
        key = key()
    if isinstance(key, str):
        return key
    raise InputError(f"expected a sense key, a wn.Sense or an NLTK Lemma, not {sense!r}")


def synset_text(synset: Any) -> str:
    """An id of a ``wn.Synset`` or an NLTK ``Synset`` that names its edition, or else its ILI."""
    if _is_of_wn(synset, "Synset"):
        return _wn_synset_text(synset)
    if reader := getattr(synset, "_wordnet_corpus_reader", None):
        return f"{_nltk_lexicon(reader)}-{synset.offset():0{OFFSET_DIGITS}d}-{synset.pos()}"
    raise InputError(
        f"expected a synset's id, such as n09213565, a wn.Synset or an NLTK Synset, not {synset!r}"
    )


def _is_of_wn(value: object, name: str) -> bool:
    return "wn" in sys.modules and isinstance(value, getattr(sys.modules["wn"], name))


def _key_of_wn_sense(sense: Any) -> str:
    if key := sense.metadata().get("identifier"):
        return str(key)
    keys = keys_in(sense.id)
    if not keys:
        raise NotFoundError(
            f"{sense.id} has no sense key; use omw-en, Open English WordNet or this inventory"
        )
    if len(keys) == 1:
        return keys[0]
    return f"{normal_lemma(sense.word().lemma())}%{keys[0].rpartition('%')[2]}"


def _wn_synset_text(synset: Any) -> str:
    reference = parse_offset(synset.id.lower())
    if synset.ili in (None, "", "in") or (reference and numbering_of(reference.lexicon)):
        return str(synset.id)
    return str(synset.ili)


def _nltk_lexicon(reader: Any) -> str:
    """NLTK reads its version from a file each time, so the answer is kept on the reader."""
    if not hasattr(reader, "_hwsd_lexicon"):
        edition = Edition(PRINCETON, str(reader.get_version()))
        if not numbering_of(edition.lexicon):
            raise NotFoundError(
                f"NLTK's copy of {edition} has offsets of its own; "
                "give the synset's lemmas to homonym_of"
            )
        reader._hwsd_lexicon = edition.lexicon
    return str(reader._hwsd_lexicon)
