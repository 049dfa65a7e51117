"""What the tagger ships: its network and its references, keyed by sense and tied to one encoder."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from hwsd_resource._io.atomic import replacing
from hwsd_resource.errors import InputError
from hwsd_resource.tagging.encoder import Encoder
from hwsd_resource.tagging.network import Network, References
from hwsd_resource.text.passages import WORD, Passage
from hwsd_resource.text.spotting import CAPITALISED, LOWER, UNKNOWN, UPPER, head_of

FORMAT_VERSION = 1
DEFAULT_MODEL = "google-bert/bert-base-uncased"
DEFAULT_REVISION = "86b5e0934494bd15c9632b12f734a8a67f723594"


@dataclass
class FittedTagger:
    model: str
    revision: str
    fingerprint: torch.Tensor
    network: Network
    keys: list[str]  # the sense of each reference
    references: References

    def require_encoder(self, encoder: Encoder) -> None:
        """Another encoder's vectors would give nonsense, so a copy must repeat a known answer."""
        if encoder.name == self.model and not encoder.local:
            return
        found = fingerprint(encoder)
        if found.shape != self.fingerprint.shape or found @ self.fingerprint < 0.98:
            raise InputError(
                f"the tagger was fitted for {self.model}, which {encoder.name} is not; run "
                f"`hwsd-build tagger --model {encoder.name} --out FILE`, and use FILE as the model"
            )

    def save(self, path: str | os.PathLike[str]) -> None:
        tensors = {f"network.{n}": t.half() for n, t in self.network.state_dict().items()}
        tensors |= {name: t.to(torch.int16) for name, t in self.references._asdict().items()}
        tensors["fingerprint"] = self.fingerprint
        points = self.references.points
        tensors["points"] = (
            (127 * points / points.abs().amax(1, keepdim=True)).round().to(torch.int8)
        )
        card = {"format": FORMAT_VERSION, "model": self.model, "revision": self.revision}
        with replacing(path) as draft:
            metadata = {"hwsd": json.dumps({**card, "keys": self.keys})}
            draft.write_bytes(save({n: t.cpu().contiguous() for n, t in tensors.items()}, metadata))

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "FittedTagger":
        try:
            with safe_open(path, "pt") as file:
                card = json.loads(file.metadata()["hwsd"])
                tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        except (OSError, SafetensorError, KeyError, TypeError) as error:
            raise InputError(f"cannot read {path} as a tagger: {error}") from error
        if card["format"] > FORMAT_VERSION:
            raise InputError(f"{path} has a newer format; upgrade hwsd-resource")
        network = Network(len(tensors["network.mean"]))
        network.load_state_dict({name: tensors[f"network.{name}"] for name in network.state_dict()})
        references = References(*(tensors[name].long() for name in References._fields))
        points = torch.nn.functional.normalize(references.points.float(), dim=1)
        return cls(
            card["model"],
            card["revision"],
            tensors["fingerprint"],
            network,
            card["keys"],
            references._replace(points=points),
        )


def fingerprint(encoder: Encoder) -> torch.Tensor:
    vectors = encoder.encode([Passage(("The", "river", "bank", "was", "steep", "."), (1, 2))])
    difference = torch.as_tensor(vectors[0] - vectors[1]).flatten().float()
    return torch.nn.functional.normalize(difference, dim=0)


def gloss_passage(
    spellings: Sequence[str], synonyms: Sequence[str], definition: str, pos: str
) -> Passage:
    """A sense's definition as a use of its word, for senses that no sentence uses."""
    lead = {"v": ["to"], "n": ["the"]}.get(pos, [])
    word = WORD.findall(spellings[0])
    rest = WORD.findall(", ".join(["", *synonyms[:3]]) + f": {definition}")
    words = (*lead, *word, *rest[:60])
    return Passage(words, (head_of(words, range(len(lead), len(lead) + len(word)), pos),))


def sense_case(spellings: Sequence[str]) -> int:
    cases = {
        LOWER
        if word == word.lower()
        else UPPER
        if word.isupper() and len(word) > 1
        else CAPITALISED
        for word in spellings
    }
    return cases.pop() if len(cases) == 1 else UNKNOWN
