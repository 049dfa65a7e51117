"""The optional dependencies."""

from importlib.util import find_spec

from hwsd_resource.errors import InputError


def require_models() -> None:
    if not all(map(find_spec, ("torch", "transformers", "accelerate"))):
        raise InputError(
            'this needs the models extra: in a clone of hwsd-resource, run pip install ".[models]"'
        )
