"""Options of the commands that train."""

from __future__ import annotations

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hwsd_evaluation.training.fine_tuning import Settings


def count(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError("must be at least 1")
    return int(text)


def rate(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ArgumentTypeError("must be above 0, such as 2e-5")
    return float(text)


def seed(text: str) -> int:
    if not 0 <= int(text) < 2**32:
        raise ArgumentTypeError("must be from 0 to 4294967295")
    return int(text)


def add_settings(parser: ArgumentParser, epochs: str) -> None:
    parser.add_argument("--epochs", type=count, metavar="N", help=f"default: {epochs}")
    parser.add_argument(
        "--learning-rate", type=rate, metavar="RATE", help="of fine-tuning (default: 2e-5)"
    )
    parser.add_argument(
        "--max-instances", type=count, metavar="N", help="fine-tune on a seeded sample"
    )
    parser.add_argument("--batch-size", type=count, metavar="N", help="sequences (default: 32)")
    parser.add_argument("--seed", type=seed, default=0, help="default: 0")


def settings_of(arguments: Namespace) -> Settings:
    from hwsd_evaluation.training.fine_tuning import Settings

    given = {name: getattr(arguments, name) for name in vars(Settings())}
    return Settings(**{name: value for name, value in given.items() if value is not None})
