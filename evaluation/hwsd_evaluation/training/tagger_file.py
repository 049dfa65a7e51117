"""Fit a tagger on everything but the dev set, and write its file."""

import os
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from accelerate import PartialState

from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_evaluation.training.tagger import encode_material, fit
from hwsd_evaluation.training.tagger_data import materials
from hwsd_resource import locations
from hwsd_resource._io.outputs import Outputs
from hwsd_resource._io.reports import Report
from hwsd_resource.errors import InputError
from hwsd_resource.tagging.encoder import Encoder
from hwsd_resource.tagging.fitted import DEFAULT_MODEL, DEFAULT_REVISION, SUFFIX


@dataclass(frozen=True)
class WrittenTagger(Report):
    """A fitted tagger's file, and how many senses it has references for."""

    path: str
    senses: int

    def __str__(self) -> str:
        return f"Wrote {self.path}, with references for {self.senses:,} senses"


def write_tagger(
    out: Path | None = None,
    *,
    model: str | os.PathLike[str] | None = None,
    device: str | None = None,
    inventory: Path | None = None,
    data: Path | None = None,
    force: bool = False,
) -> WrittenTagger | None:
    """Fit a tagger for an encoder and an inventory, by default the bundled tagger's own.

    With no ``out`` it regenerates the bundled file. ``data`` is a folder of the corpora. Under
    `accelerate launch` all processes encode, and all but the main one then return None.
    """
    outputs = Outputs("hwsd-build tagger", force)
    if out is None and (model or inventory):
        raise InputError("with --model or --inventory, name the new tagger's file with --out")
    if out is not None:
        if out.suffix != SUFFIX:
            raise InputError(f"{out} must end in {SUFFIX}")
        outputs.check(out)

    encoder = Encoder(model or DEFAULT_MODEL, device, revision=None if model else DEFAULT_REVISION)
    cache = VectorCache(encoder)
    catalogue = Catalogue.open(inventory=inventory, data=data)
    lexicon = catalogue.lexicon
    if not lexicon.homonymous:
        raise InputError(f"{inventory} has no entry with several homonyms, so nothing to fit")
    train, dev = materials(catalogue, [])
    cache.fill([*train.passages, *dev.passages])
    if not PartialState().is_main_process:
        return None
    fitted = fit(encode_material(train, cache), encode_material(dev, cache), lexicon, encoder)
    with outputs.writing(out) if out else nullcontext(Path(locations.TAGGER)) as path:
        fitted.save(path)
    return WrittenTagger(str(out or locations.TAGGER), len(set(fitted.keys)))
