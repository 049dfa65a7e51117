"""Load a Hugging Face model's parts from disk, asking the hub only for what is missing there."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import transformers
from huggingface_hub import try_to_load_from_cache
from safetensors import SafetensorError

from hwsd_resource._io.atomic import sha256_of
from hwsd_resource.errors import InputError

_CONFIG, _TOKENIZER = "AutoConfig", "AutoTokenizer"
# Otherwise transformers would fetch kernels from the hub and run them: on a GPU by default, and
# anywhere if the model's config.json names one for attention.
_NO_KERNELS = {"use_kernels": False, "attn_implementation": None}
_UNREADABLE = (OSError, ValueError, TypeError, SafetensorError)


class Pretrained:
    """The files of a model: a local folder, or a name on the hub with an optional revision."""

    def __init__(self, name: str, revision: str | None = None) -> None:
        self.name, self.revision = name, revision
        self.is_folder = os.path.isdir(name)

    def load(self, loader: str, **options: Any) -> Any:
        """What transformers' class ``loader``, such as AutoModel, makes of these files."""
        transformers.logging.set_verbosity_error()  # unused pre-training heads are expected
        transformers.logging.disable_progress_bar()
        revision = self.revision
        if snapshot := self._snapshot():
            # Without its settings, a cased tokenizer would load, and lower-case everything.
            if loader != _TOKENIZER or self._cached("tokenizer_config.json"):
                with suppress(*_UNREADABLE):
                    return _from_pretrained(loader, str(snapshot), **options)
            revision = snapshot.name  # a download was cut short: finish that very commit
        try:
            return _from_pretrained(loader, self.name, revision=revision, **options)
        except _UNREADABLE as error:
            reason = str(error).strip().partition("\n")[0]
            raise InputError(f"cannot load the model {self.name}: {reason}") from error

    def version(self) -> str:
        """Changes when the weights do: the hub's commit, or a hash of the folder's files."""
        if not self.is_folder:
            self.load(_CONFIG)  # so that there is a snapshot
        if snapshot := self._snapshot():
            return snapshot.name
        digest = hashlib.sha256()
        for path in sorted(Path(self.name).iterdir()):
            if path.is_file():
                digest.update(f"{path.name} {sha256_of(path)}".encode())
        return digest.hexdigest()[:40]

    def _snapshot(self) -> Path | None:
        """The revision's folder in the hub's cache, which is named after its commit."""
        config = self._cached("config.json")
        return Path(config).parent if isinstance(config, str) else None

    def _cached(self, filename: str) -> object:
        """A file's path in the cache, a mark if the hub is known to lack it, or else None."""
        if self.is_folder:
            return None
        try:
            return try_to_load_from_cache(self.name, filename, revision=self.revision)
        except ValueError:  # no valid name on the hub, which loading will say
            return None


def _from_pretrained(loader: str, source: str, **options: Any) -> Any:
    if loader not in (_CONFIG, _TOKENIZER):
        options |= _NO_KERNELS
    load = getattr(transformers, loader).from_pretrained
    loaded = load(source, trust_remote_code=False, **options)
    # With no files to read, transformers makes a tokenizer of the special tokens alone.
    if loader == _TOKENIZER and not _has_vocabulary(loaded):
        raise ValueError("it has no tokenizer files; save the tokenizer beside the weights")
    return loaded


def _has_vocabulary(tokenizer: Any) -> bool:
    ordinary = tokenizer.get_vocab().keys() - tokenizer.get_added_vocab().keys()
    return any(token.isalpha() for token in ordinary)
