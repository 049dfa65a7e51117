"""The errors that a caller can cause, and mend."""


class HwsdError(Exception):
    """The base of this package's errors. Its message is written for the user."""


class InputError(HwsdError, ValueError):
    """An argument or a file is not what it should be."""


class NotFoundError(HwsdError, KeyError):
    """The inventory has no such sense key or homonym id."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would quote the message


class RetiredIdError(NotFoundError):
    """A split or a merge retired this id. ``successors`` are the live ids that replace it."""

    def __init__(self, message: str, successors: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.successors = successors
