"""The optional dependencies."""

from importlib.util import find_spec

from hwsd_resource.errors import InputError


def require_models() -> None:
    """Raise, with the command that installs it, unless the ``models`` extra is there."""
    if not all(map(find_spec, ("torch", "transformers", "accelerate"))):
        raise InputError(
            'this needs the models extra: in a clone of hwsd-resource, run pip install ".[models]"'
        )
