"""Results go to standard output, and progress to standard error."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hwsd_resource._io.reports import Report


def show(report: Report, as_json: bool = False) -> None:
    """Print a report as its own text, or as JSON."""
    if as_json:
        print_json(report.as_json())
    else:
        print(report)


def print_json(data: object) -> None:
    """Print plain data as indented JSON."""
    import json

    print(json.dumps(data, indent=2))


def progress(message: str) -> None:
    """Tell the user what is going on, apart from the result."""
    print(message, file=sys.stderr, flush=True)
