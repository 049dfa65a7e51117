"""How long work tells its caller what is going on."""

from collections.abc import Callable

Announce = Callable[[str], None]


def silently(_message: str) -> None:
    """The default ``announce``, which tells nobody."""
