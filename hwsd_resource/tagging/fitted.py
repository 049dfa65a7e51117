"""A fitted tagger and its file: a network and references, keyed by sense, for one encoder."""

import json
import os
from dataclasses import dataclass

import safetensors.torch
import torch
from safetensors import SafetensorError, safe_open
from torch import Tensor
from torch.nn.functional import normalize

from hwsd_resource import locations
from hwsd_resource._io.atomic import replacing
from hwsd_resource._io.versions import StoredFormat
from hwsd_resource.errors import InputError
from hwsd_resource.tagging.encoder import Encoder
from hwsd_resource.tagging.network import Network, References
from hwsd_resource.text.passages import Passage

FORMAT = StoredFormat(version=1, version_key="format")
SUFFIX = ".safetensors"
DEFAULT_MODEL = "google-bert/bert-base-uncased"
DEFAULT_REVISION = "86b5e0934494bd15c9632b12f734a8a67f723594"

_CARD = "hwsd"  # the file's one item of metadata
_SAME_ENCODER = 0.98  # the least cosine of two fingerprints, allowing for another precision


@dataclass
class FittedTagger:
    """All that tagging needs besides an inventory and the encoder ``model`` at ``revision``."""

    model: str
    revision: str
    fingerprint: Tensor
    network: Network
    keys: list[str]  # the sense of each reference
    references: References

    def require_encoder(self, encoder: Encoder) -> None:
        """Another encoder's vectors would give nonsense, so a copy must repeat a known answer."""
        if encoder.name == self.model and not encoder.local:
            return
        found = fingerprint(encoder)
        if found.shape != self.fingerprint.shape or found @ self.fingerprint < _SAME_ENCODER:
            raise InputError(
                f"the tagger was fitted for {self.model}, which {encoder.name} is not; run "
                f"`hwsd-build tagger --model {encoder.name} --out FILE`, and use FILE as the model"
            )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it compactly: the network in 16 bits, and the references' points in 8."""
        tensors = {
            **{
                f"network.{name}": value.half() for name, value in self.network.state_dict().items()
            },
            **{name: column.to(torch.int16) for name, column in self.references._asdict().items()},
            "points": _in_eight_bits(self.references.points),
            "fingerprint": self.fingerprint,
        }
        card = {
            FORMAT.version_key: FORMAT.version,
            "model": self.model,
            "revision": self.revision,
            "keys": self.keys,
        }
        on_cpu = {name: tensor.cpu().contiguous() for name, tensor in tensors.items()}
        with replacing(path) as draft:
            draft.write_bytes(safetensors.torch.save(on_cpu, {_CARD: json.dumps(card)}))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "FittedTagger":
        """The tagger that ``save`` wrote to a file, in this release or an earlier one."""
        try:
            with safe_open(path, "pt") as file:
                card = FORMAT.upgraded(json.loads(file.metadata()[_CARD]), path)
                tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
            return cls(
                model=card["model"],
                revision=card["revision"],
                fingerprint=tensors["fingerprint"],
                network=_stored_network(tensors),
                keys=card["keys"],
                references=_stored_references(tensors),
            )
        except (OSError, SafetensorError, KeyError, TypeError, json.JSONDecodeError) as error:
            raise InputError(f"cannot read {path} as a tagger: {error}") from error


def open_tagger(
    model: str | os.PathLike[str] | None = None, device: str | None = None
) -> tuple[FittedTagger, Encoder]:
    """A tagger and its encoder. ``model`` is a tagger's file, or a copy of the default encoder."""
    if model is not None and (os.path.isfile(model) or os.fspath(model).endswith(SUFFIX)):
        fitted = FittedTagger.load(model)
        source = fitted.model
    else:
        fitted = FittedTagger.load(locations.TAGGER)
        source = fitted.model if model is None else os.fspath(model)
    encoder = Encoder(source, device, revision=fitted.revision if source == fitted.model else None)
    fitted.require_encoder(encoder)
    return fitted, encoder


def fingerprint(encoder: Encoder) -> Tensor:
    """A unit vector that tells encoders apart: from one word of a fixed sentence to the next."""
    river, bank = encoder.encode([Passage(("The", "river", "bank", "was", "steep", "."), (1, 2))])
    return normalize(torch.as_tensor(river - bank).flatten().float(), dim=0)


def _in_eight_bits(points: Tensor) -> Tensor:
    """Only a point's direction counts, so each is scaled to fill the range."""
    largest = points.abs().amax(1, keepdim=True)
    return (127 * points / largest).round().to(torch.int8)


def _stored_network(tensors: dict[str, Tensor]) -> Network:
    network = Network(len(tensors["network.mean"]))
    network.load_state_dict({name: tensors[f"network.{name}"] for name in network.state_dict()})
    return network


def _stored_references(tensors: dict[str, Tensor]) -> References:
    columns = {name: tensors[name].long() for name in References._fields if name != "points"}
    return References(points=normalize(tensors["points"].float(), dim=1), **columns)
