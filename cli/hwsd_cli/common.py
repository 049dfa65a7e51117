"""Options and output that several commands share."""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import TYPE_CHECKING

from hwsd_resource import locations
from hwsd_resource.inventory import parquet_path

if TYPE_CHECKING:
    from argparse import _ActionsContainer

    import pyarrow as pa


def add_inventory(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--inventory",
        type=Path,
        metavar="PATH",
        help="a release folder or an inventory's Parquet file (default: the bundled one)",
    )


def add_annotations(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--annotations",
        type=Path,
        default=Path(locations.ANNOTATIONS),
        metavar="DIR",
        help="an annotations folder (default: the bundled one)",
    )


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def load_inventory(path: Path | None) -> pa.Table:
    from hwsd_resource.schema import read_inventory

    return read_inventory(parquet_path(path))


def print_json(report: object) -> None:
    print(json.dumps(report, indent=2))


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def percent(part: int, whole: int) -> str | None:
    return f"{part:,} ({100 * part / whole:.1f}%)" if whole else None
