"""Collect every fault in a user's files, so that one run reports them all."""

from hwsd_resource.errors import InputError

MAX_SHOWN = 50


class Faults:
    def __init__(self) -> None:
        self.messages: list[str] = []

    def add(self, where: object, message: object) -> None:
        self.messages.append(f"{where}: {message}")

    def raise_any(self) -> None:
        if not self.messages:
            return
        lines = self.messages[:MAX_SHOWN]
        if len(self.messages) > MAX_SHOWN:
            lines.append(f"... and {len(self.messages) - MAX_SHOWN:,} more")
        if len(self.messages) > 1:
            lines.insert(0, f"{len(self.messages):,} faults")
        raise InputError("\n".join(lines))
