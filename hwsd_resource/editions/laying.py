"""Lay an inventory of WordNet 3.0 over another edition, for lookups and for releases alike."""

from collections import Counter
from dataclasses import replace

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from hwsd_resource.editions.describe import describe_homonyms, label_families, written_labels
from hwsd_resource.editions.matching import match_senses
from hwsd_resource.editions.reading import Wordnet
from hwsd_resource.editions.stored import WORDNET_COLUMNS, WORDNET_INPUT, wordnet_hash
from hwsd_resource.editions.words import rescale_shares, silence_homophones
from hwsd_resource.enums import Provenance
from hwsd_resource.errors import InputError
from hwsd_resource.identifiers.editions import WORDNET_30, Edition
from hwsd_resource.identifiers.ids import FamilyId, HomonymId
from hwsd_resource.store.additions import OF_FAMILIES, OF_HOMONYMS, known_senses
from hwsd_resource.store.frames import is_among, overwrite, records
from hwsd_resource.store.parquet import metadata_of, with_metadata

_CARRIED = ("headword", "votes", "published_id")
_IDENTITY = ["sense_key", "offset"]


def lay_over(inventory: pa.Table, wordnet: Wordnet) -> pa.Table:
    """An inventory with the edition's rows and WordNet columns, and this inventory's ids."""
    metadata, senses = metadata_of(inventory), wordnet.senses
    _check_fit(inventory, Edition.parse(metadata.edition), wordnet)
    place = inventory.schema.get_field_index("label")
    known = known_senses(inventory.set_column(place, "label", written_labels(inventory)))
    matched = known.take(match_senses(senses, known))

    decided = _place_unknown(_decisions(senses, matched, known), known)
    decided = describe_homonyms(silence_homophones(decided), senses)
    if known["family_id"].null_count < len(known):
        decided = label_families(rescale_shares(decided))

    columns = {name: pa.array(decided[name], from_pandas=True) for name in decided}
    columns |= {name: senses[name] for name in WORDNET_COLUMNS}
    columns |= {name: matched[name] for name in _CARRIED}
    columns["votes"] = columns["votes"].fill_null(pa.scalar([], columns["votes"].type))
    if wordnet.edition == Edition.parse(metadata.edition):  # wn does not keep the aliases
        columns["aliases"] = inventory["aliases"].take(match_senses(senses, inventory))
    inputs = {**metadata.inputs, WORDNET_INPUT: wordnet_hash(senses)}
    laid = with_metadata(
        pa.table(columns), replace(metadata, edition=str(wordnet.edition), inputs=inputs)
    )
    if wordnet.edition == WORDNET_30:  # so that it can still be laid over a later one
        laid = laid.replace_schema_metadata({**inventory.schema.metadata, **laid.schema.metadata})
    return laid.combine_chunks()


def _check_fit(inventory: pa.Table, own: Edition, wordnet: Wordnet) -> None:
    if own == wordnet.edition:
        ours, theirs = (
            t.select(_IDENTITY).sort_by("sense_key") for t in (inventory, wordnet.senses)
        )
        if not ours.equals(theirs):
            raise InputError(
                f"that copy of {own} does not have the inventory's sense keys and offsets "
                "(Debian's wordnet-base, for one, has other offsets than Princeton's)"
            )
    elif own != WORDNET_30:
        raise InputError(
            f"that inventory is a release for {own}, so it lacks some of what {wordnet.edition} "
            f"needs; name its release for {WORDNET_30}"
        )


def _decisions(senses: pa.Table, matched: pa.Table, known: pa.Table) -> pd.DataFrame:
    """Each sense's ids, and what the first known sense of its homonym and family says of those."""
    homonyms = known.select(OF_HOMONYMS).take(
        pc.index_in(matched["homonym_id"], known["homonym_id"])
    )
    families = known.select(OF_FAMILIES).take(
        pc.index_in(homonyms["family_id"], known["family_id"], skip_nulls=True)
    )
    columns = {
        **{name: senses[name] for name in ("sense_key", "lemma", "sense_number")},
        "entry": pc.binary_join_element_wise(senses["lemma"], senses["pos"], "."),
        **{name: matched[name] for name in ("homonym_id", "provenance")},
        **{name: homonyms[name] for name in OF_HOMONYMS},
        **{name: families[name] for name in OF_FAMILIES},
    }
    frame: pd.DataFrame = pa.table(columns).to_pandas()
    return frame


def _place_unknown(senses: pd.DataFrame, known: pa.Table) -> pd.DataFrame:
    """A sense that nobody has judged stands alone, under ids that are made from its key.

    With no other sense to tell it from there is nothing to judge, and it gets the first ids.
    """
    has_families = known["family_id"].null_count < len(known)
    scope = "lemma" if has_families else "entry"
    scopes = known["lemma"]
    if not has_families:
        scopes = pc.binary_join_element_wise(scopes, known["pos"], ".")
    unknown = senses[senses["homonym_id"].isna()]
    sizes = Counter(unknown[scope].tolist())
    sizes.update(scopes.filter(pc.is_in(scopes, pa.array(list(sizes), pa.string()))).to_pylist())
    placed = [
        (key, HomonymId.of(entry, 1), FamilyId.of(lemma, 1), Provenance.U1)
        if sizes[name] == 1
        else (
            key,
            HomonymId.provisional(entry, key),
            FamilyId.provisional(lemma, key),
            Provenance.UNJUDGED,
        )
        for key, entry, lemma, name in records(unknown, "sense_key", "entry", "lemma", scope)
    ]
    changes = pd.DataFrame(
        placed, columns=["sense_key", "homonym_id", "family_id", "provenance"], dtype=str
    )
    senses = overwrite(senses, changes if has_families else changes.drop(columns="family_id"))
    if has_families:
        senses.loc[is_among(senses["sense_key"], changes["sense_key"]), "share"] = 0.0
    return senses
