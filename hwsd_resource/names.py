"""Lemmas, parts of speech, sense keys and ids, however people and tools write them."""

from hwsd_resource.errors import InputError

POS_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
KINDS = ("word", "name", "abbreviation")

_POS_SPELLINGS = {
    "n": "n noun propn nn nns nnp nnps",
    "v": "v verb aux vb vbd vbg vbn vbp vbz",
    "a": "a s j adj adjective adj_sat satellite jj jjr jjs",
    "r": "r adv adverb rb rbr rbs",
}
_POS = {name: pos for pos, names in _POS_SPELLINGS.items() for name in names.split()}
_POS_OF_KEY_TYPE = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}


def normal_lemma(text: str) -> str:
    if not isinstance(text, str):
        raise InputError(f"expected a string, not {text!r}")
    return "_".join(text.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split())


def normal_pos(text: str) -> str:
    try:
        return _POS[text.strip().lower()]
    except (KeyError, AttributeError):
        raise InputError(
            f"unknown part of speech {text!r}; use n, v, a or r, their names, or a Penn tag"
        ) from None


def normal_key(text: str) -> str:
    """A sense key as index.sense has it. Text that is no key only changes case and spacing."""
    key = normal_lemma(text)
    lemma, _, tail = key.rpartition("%")
    fields = tail.split(":")
    if len(fields) == 3:
        fields += ["", ""]
    if not lemma or len(fields) != 5:
        return key
    if fields[3]:
        fields[3] = fields[3].partition("(")[0]  # an adjective marker, such as (a)
        if fields[0] == "3":
            fields[0] = "5"
    return f"{lemma}%{':'.join(fields)}"


def entry_of_key(key: str) -> tuple[str, str]:
    """The lemma and part of speech in a sense key; an empty one where it has none."""
    lemma, _, tail = key.rpartition("%")
    return lemma, _POS_OF_KEY_TYPE.get(tail[:1], "")


def homonym_id(lemma: str, pos: str, number: int) -> str:
    return f"{lemma}.{pos}.h.{number:02d}"


def parse_homonym_id(text: str) -> tuple[str, str, int] | None:
    """The lemma, part of speech and number of an id, or None if it is not one."""
    parts = text.rsplit(".", 3)
    if len(parts) != 4 or parts[1] not in POS_NAMES or parts[2] != "h":
        return None
    if not (parts[3].isdecimal() and len(parts[3]) < 9):
        return None
    return parts[0], parts[1], int(parts[3])
