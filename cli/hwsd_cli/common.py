"""Options and output that several commands share."""

from __future__ import annotations

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from hwsd_resource import locations
from hwsd_resource.inventory import parquet_path

if TYPE_CHECKING:
    from argparse import _ActionsContainer

    import pyarrow as pa

MODEL_HELP = (
    "a Hugging Face model, a local folder, or bert (the default), roberta, electra, deberta"
)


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


def add_device(parser: _ActionsContainer) -> None:
    choice = parser.add_mutually_exclusive_group()
    for flag, device in (("gpu", "cuda"), ("cpu", "cpu")):
        choice.add_argument(
            f"--{flag}",
            dest="device",
            action="store_const",
            const=device,
            help=f"use the {flag.upper()}",
        )


def check_device(arguments: Namespace) -> str:
    """The device to use, once the models extra and any GPU that was asked for are there."""
    from hwsd_resource.extras import require_models

    require_models()
    from hwsd_resource.encoder import choose_device

    return str(choose_device(arguments.device))


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def load_inventory(path: Path | None, columns: list[str] | None = None) -> pa.Table:
    from hwsd_resource.schema import read_inventory

    return read_inventory(parquet_path(path), columns)


def print_json(report: object) -> None:
    print(json.dumps(report, indent=2))


def progress(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def percent(part: int, whole: int) -> str | None:
    return f"{part:,} ({100 * part / whole:.1f}%)" if whole else None
