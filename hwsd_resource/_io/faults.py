"""Faults in a user's files. They are collected, so that one run reports them all."""

from hwsd_resource.errors import InputError

MAX_SHOWN = 50

Fault = tuple[str, str]  # a numbered check's code, and its message


def check_size(size: int, limit: int, source: object, kind: str) -> None:
    """Refuse a ``source`` whose size in bytes is over the limit for its ``kind`` of file."""
    if size > limit:
        raise InputError(f"{source} is over the limit of {limit >> 20} MB for {kind}")


class Faults:
    """A list of faults, which are raised together."""

    def __init__(self) -> None:
        self.messages: list[str] = []

    def add(self, where: object, message: object) -> None:
        """Note a fault at a place, such as a file and line."""
        self.messages.append(f"{where}: {message}")

    def raise_any(self) -> None:
        """Raise one ``InputError`` that lists the faults, if there are any."""
        if not self.messages:
            return
        lines = self.messages[:MAX_SHOWN]
        if len(self.messages) > MAX_SHOWN:
            lines.append(f"... and {len(self.messages) - MAX_SHOWN:,} more")
        if len(self.messages) > 1:
            lines.insert(0, f"{len(self.messages):,} faults")
        raise InputError("\n".join(lines))
