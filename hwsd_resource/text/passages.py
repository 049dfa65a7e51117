"""What an encoder reads."""

from typing import NamedTuple


class Passage(NamedTuple):
    """Some words, and the positions of those among them whose vectors are wanted."""

    words: tuple[str, ...]
    targets: tuple[int, ...]
