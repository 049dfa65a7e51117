"""What `validate` reports of the numbered checks, which need no model."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hwsd_resource._io.faults import Fault
from hwsd_resource._io.reports import Report


@dataclass(frozen=True)
class CheckReport(Report):
    """The faults of the inventory at a path, or of the bundled one."""

    path: Path | None
    faults: list[Fault]

    @property
    def valid(self) -> bool:
        """Whether it passed every check."""
        return not self.faults

    def __str__(self) -> str:
        count = len(self.faults)
        verdict = f"{count or 'no'} {'fault' if count == 1 else 'faults'}"
        lines = [f"{code} {message}" for code, message in self.faults]
        return "\n".join([*lines, f"{self.path or 'The bundled inventory'}: {verdict}"])

    def as_json(self) -> Any:
        """The verdict, and each fault's code and message."""
        faults = [{"code": code, "message": message} for code, message in self.faults]
        return {"valid": self.valid, "faults": faults}
