"""What a command's work returns: a dataclass that renders itself."""

from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True)
class Report(ABC):
    """The base of every report. ``str`` gives what a command prints, ``as_json`` its --json."""

    @abstractmethod
    def __str__(self) -> str: ...

    def as_json(self) -> Any:
        """Plain data for ``json.dumps``: by default, the fields by name."""
        return asdict(self)
