"""Each homonym's written form, and its label and kind where no annotation gives them."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from hwsd_resource.enums import Kind
from hwsd_resource.store.frames import as_texts, is_among

LABEL_WORDS = 8
_ELLIPSIS = "\N{HORIZONTAL ELLIPSIS}"
_ABBREVIATION = r"^[^a-z ]*[A-Z][^a-z ]*[A-Z][^a-z ]*$"


def describe_homonyms(senses: pd.DataFrame, wordnet: pa.Table) -> pd.DataFrame:
    """Add form, and fill label and kind. ``senses`` has the rows of ``wordnet``, in its order."""
    homonym_of_sense = senses["homonym_id"].factorize()[0]
    first_senses = np.unique(homonym_of_sense, return_index=True)[1]
    firsts = senses[["entry", "sense_number", "kind", "label"]].take(first_senses)
    glosses = wordnet.select(["definition", "instance"]).take(first_senses)

    form = commonest_spellings(homonym_of_sense, wordnet["spellings"])
    kind = pc.if_else(glosses["instance"], Kind.NAME.value, Kind.WORD.value)
    kind = pc.if_else(pc.match_substring_regex(form, _ABBREVIATION), Kind.ABBREVIATION.value, kind)
    label = _written_or(firsts["label"], short_definitions(glosses["definition"].combine_chunks()))
    homonyms = {
        "form": form,
        "kind": _written_or(firsts["kind"], kind),
        "label": _told_apart(label, firsts),
    }
    return senses.assign(
        **{name: values.take(homonym_of_sense).to_pandas() for name, values in homonyms.items()}
    )


def commonest_spellings(homonym_of_sense: NDArray[np.intp], spellings: pa.ChunkedArray) -> pa.Array:
    """By homonym number, the spelling that most of its senses have; in a tie, the earliest."""
    forms = pc.list_flatten(spellings).combine_chunks()
    owners = homonym_of_sense[pc.list_parent_indices(spellings).to_numpy()]
    pairs = owners * len(forms) + forms.dictionary_encode().indices.to_numpy()
    _, first_uses, counts = np.unique(pairs, return_index=True, return_counts=True)
    ranked = first_uses[np.lexsort((first_uses, -counts, owners[first_uses]))]
    return forms.take(ranked[np.unique(owners[ranked], return_index=True)[1]])


def short_definitions(definitions: pa.Array) -> pa.Array:
    """The first clause, less a leading remark in brackets, cut after a few words."""
    # Regular expressions that capture are slow, so they get only the few texts that need them.
    texts = _replaced_if(definitions, r"^\(", r"^\([^)]*\)[ ;:,]*([^ ;:,])", r"\1")
    clauses = pc.list_element(pc.split_pattern(texts, ";", max_splits=1), 0)
    clauses = pc.if_else(pc.equal(clauses, texts), texts, pc.ascii_rtrim(clauses, " "))
    texts = pc.if_else(pc.equal(clauses, ""), texts, clauses)
    first_words = rf"^((?:\S+ +){{{LABEL_WORDS - 1}}}\S+) .+"
    uneven = pc.match_substring(texts, "  ")
    words = pc.split_pattern(texts, " ", max_splits=LABEL_WORDS)
    cut = pc.binary_join(pc.list_slice(words, 0, LABEL_WORDS), " ")
    is_long = pc.and_not(pc.greater(pc.list_value_length(words), LABEL_WORDS), uneven)
    texts = pc.if_else(is_long, pc.binary_join_element_wise(cut, _ELLIPSIS, ""), texts)
    return _replaced_if(texts, "  ", first_words, rf"\1{_ELLIPSIS}")


def _replaced_if(texts: pa.Array, condition: str, pattern: str, replacement: str) -> pa.Array:
    chosen = pc.match_substring_regex(texts, condition)
    replaced = pc.replace_substring_regex(texts.filter(chosen), pattern, replacement)
    return pc.replace_with_mask(texts, chosen, replaced)


def _written_or(written: "pd.Series[str]", derived: pa.Array) -> pa.Array:
    texts = as_texts(written).fill_null("")
    return pc.if_else(pc.equal(texts, ""), derived, texts)


def _told_apart(labels: pa.Array, firsts: pd.DataFrame) -> pa.Array:
    """Siblings with one label each get the number of their first sense after it."""
    homonyms = firsts.reset_index().assign(label=labels.to_pandas())
    entries = homonyms["entry"]
    siblings = homonyms[(entries == entries.shift(1)) | (entries == entries.shift(-1))]
    alike = siblings.assign(label=siblings["label"].str.lower())
    clashing = siblings[alike.duplicated(["entry", "label"], keep=False)]
    numbered = clashing["label"] + " (sense " + clashing["sense_number"].astype(str) + ")"
    mask = pa.array(homonyms.index.isin(clashing.index))
    return pc.replace_with_mask(as_texts(homonyms["label"]), mask, as_texts(numbered))


def with_several_families(senses: pd.DataFrame) -> pd.DataFrame:
    """The senses of the lemmas that have several. A lemma's senses are in adjacent rows."""
    lemmas, ids = senses["lemma"], senses["family_id"]
    return senses[is_among(lemmas, lemmas[(lemmas == lemmas.shift()) & (ids != ids.shift())])]


def label_families(senses: pd.DataFrame) -> pd.DataFrame:
    """Give each family with siblings a label: the written one, or else its first homonym's."""
    divided = with_several_families(senses)
    firsts = divided.drop_duplicates("family_id").set_index("family_id")
    labels = firsts["family_label"].fillna(firsts["label"])
    clashing = firsts.assign(label=labels.str.lower()).duplicated(["lemma", "label"], keep=False)
    labels[clashing] += " (" + firsts.loc[clashing, "homonym_id"] + ")"
    return senses.assign(family_label=divided["family_id"].map(labels))


def written_labels(inventory: pa.Table) -> pa.ChunkedArray:
    """The labels, with null wherever one was only made of that sense's definition."""
    labels = inventory["label"]
    plain = _replaced_if(labels.combine_chunks(), r"[0-9]\)$", r" \(sense \d+\)$", "")
    derived = short_definitions(inventory["definition"].combine_chunks())
    return pc.if_else(pc.equal(plain, derived), None, labels)
