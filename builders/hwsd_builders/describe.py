"""Each homonym's written form, and its label and kind where no annotation gives them."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from hwsd_resource.enums import Kind

LABEL_WORDS = 8


def describe_homonyms(senses: pd.DataFrame, wordnet: pa.Table) -> pd.DataFrame:
    """Add form, and fill label and kind. ``senses`` has the rows of ``wordnet``, in its order."""
    firsts = senses.drop_duplicates("homonym_id")
    first_rows = wordnet.select(["definition", "instance"]).take(firsts.index.to_numpy())
    form = firsts["homonym_id"].map(commonest_spellings(senses, wordnet))

    kind = pd.Series(Kind.WORD.value, firsts.index)
    kind[first_rows["instance"].to_numpy()] = Kind.NAME.value
    kind[form.str.fullmatch(r"[^a-z ]*[A-Z][^a-z ]*[A-Z][^a-z ]*")] = Kind.ABBREVIATION.value
    label = short_definitions(first_rows["definition"]).to_pandas().set_axis(firsts.index)
    homonyms = firsts[["homonym_id", "entry"]].assign(
        form=form,
        kind=firsts["kind"].where(firsts["kind"].fillna("") != "", kind),
        label=firsts["label"].where(firsts["label"].fillna("") != "", label),
    )

    alike = homonyms.assign(label=homonyms["label"].str.lower())
    clashing = alike.duplicated(["entry", "label"], keep=False)
    numbers = firsts.loc[clashing, "sense_number"].astype(str)
    homonyms.loc[clashing, "label"] += " (sense " + numbers + ")"
    return senses.drop(columns=["kind", "label"]).merge(
        homonyms.drop(columns="entry"), on="homonym_id", how="left"
    )


def commonest_spellings(senses: pd.DataFrame, wordnet: pa.Table) -> "pd.Series[str]":
    """By homonym, the spelling that most of its senses have; in a tie, the earliest."""
    spellings = wordnet["spellings"]
    owners = senses["homonym_id"].take(pc.list_parent_indices(spellings).to_numpy())
    uses = pd.DataFrame({"id": owners.array, "form": pc.list_flatten(spellings).to_pandas()})
    counts = uses.groupby(["id", "form"], sort=False).size().reset_index(name="senses")
    commonest = counts.sort_values("senses", ascending=False, kind="stable").drop_duplicates("id")
    return commonest.set_index("id")["form"]


def short_definitions(definitions: pa.ChunkedArray) -> pa.ChunkedArray:
    """The first clause, less a leading remark in brackets, cut after a few words."""
    for pattern, replacement in (
        (r"^\([^)]*\)[ ;:,]*([^ ;:,])", r"\1"),
        (r"^([^;]+?) *;.*", r"\1"),
        (rf"^((?:\S+ +){{{LABEL_WORDS - 1}}}\S+) .+", "\\1\N{HORIZONTAL ELLIPSIS}"),
    ):
        definitions = pc.replace_substring_regex(definitions, pattern, replacement)
    return definitions
