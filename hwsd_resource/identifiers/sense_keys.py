"""WordNet's sense keys, such as ``bank%1:17:01::``."""

from hwsd_resource.identifiers.entries import normal_lemma

KEY_PATTERN = "%[1-5]:[0-9]{2}:[0-9]{2}:"  # what every key holds


def normal_key(text: str) -> str:
    """A sense key as index.sense has it. Text that is no key only changes case and spacing."""
    key = normal_lemma(text)
    lemma, _, tail = key.rpartition("%")
    fields = tail.split(":")
    if len(fields) == 3:
        fields += ["", ""]
    if not lemma or len(fields) != 5:
        return key
    synset_type, lexicographer_file, lexical_id, head, head_id = fields
    if head:
        head = head.partition("(")[0]  # an adjective marker, such as (a)
        synset_type = "5" if synset_type == "3" else synset_type  # only satellites have heads
    return f"{lemma}%{synset_type}:{lexicographer_file}:{lexical_id}:{head}:{head_id}"
