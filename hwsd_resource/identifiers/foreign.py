"""The sense keys of other libraries' objects."""

import sys
from typing import Any

from hwsd_resource.errors import InputError, NotFoundError


def key_of(sense: Any) -> str:
    """The sense key of a ``wn.Sense`` or an NLTK ``Lemma``."""
    wn = sys.modules.get("wn")  # whoever holds a wn.Sense has imported wn
    if wn is not None and isinstance(sense, wn.Sense):
        return _key_of_wn_sense(sense)
    if callable(getattr(sense, "key", None)):
        return str(sense.key())
    if isinstance(getattr(sense, "key", None), str):
        return str(sense.key)
    raise InputError(f"expected a sense key, a wn.Sense or an NLTK Lemma, not {sense!r}")


def _key_of_wn_sense(sense: Any) -> str:
    from wn import Error
    from wn.compat.sensekey import sense_key_getter

    key = sense.metadata().get("identifier")
    if not key:
        try:
            key = sense_key_getter(sense.lexicon().specifier())(sense)
        except Error:
            key = None
    if not key:
        raise NotFoundError(
            f"{sense.id} has no sense key; use omw-en, Open English WordNet or this inventory"
        )
    return str(key)
