"""The options that several commands share. Each is a decorator."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

import click

from hwsd_resource import locations
from hwsd_resource.inventory import parquet_path


def _path(text: str) -> Any:
    """A ``pathlib.Path``, imported only now, since `hwsd lookup` would start slower with it."""
    from pathlib import Path

    return Path(text)


class _Path(click.Path):
    def convert(self, value: Any, param: Any, ctx: Any) -> Any:
        return _path(value)


PATH = _Path()  # completes as a path; the library says what is wrong with one
COUNT = click.IntRange(min=1)
SEED = click.IntRange(0, 2**32 - 1)

inventory_file = click.option(
    "--inventory",
    type=PATH,
    help="A release folder or an inventory's Parquet file (default: the bundled one).",
)
wordnet = click.option(
    "--wordnet",
    metavar="EDITION",
    help="A lexicon that wn has installed, such as oewn:2025+, or the path of Princeton's files.",
)
annotations = click.option(
    "--annotations",
    type=PATH,
    default=locations.ANNOTATIONS,
    metavar="DIR",
    help="An annotations folder (default: the bundled one).",
)
data = click.option(
    "--data", type=PATH, metavar="DIR", help="A folder of the corpora, in place of downloads."
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
force = click.option(
    "--force", is_flag=True, help="Replace files that were edited, or that it did not write."
)
device = click.option(
    "--gpu/--cpu",
    "device",
    default=None,
    callback=lambda _context, _option, gpu: {True: "cuda", False: "cpu", None: None}[gpu],
    help="The device to use.",
)

CORPUS_HELP = (
    "semcor, examples, semeval2007, ALL, ALL_NEW, train, dev, test, or the path of a corpus"
)


def together[Function: Callable[..., Any]](
    *decorators: Callable[[Function], Function],
) -> Callable[[Function], Function]:
    """One decorator that adds several options, in this order."""

    def decorate(function: Function) -> Function:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def inventory[Command: Callable[..., Any]](command: Command) -> Command:
    """--inventory and --wordnet. The command gets one ``inventory``, laid over that wordnet."""

    @wraps(command)
    def laying(inventory: Any, wordnet: str | None, **arguments: Any) -> Any:
        laid = inventory if wordnet is None else _path(parquet_path(inventory, wordnet))
        return command(inventory=laid, **arguments)

    return together(inventory_file, wordnet)(cast(Command, laying))


def examples(*lines: str) -> str:
    """A command's ``epilog``, which shows these command lines unwrapped."""
    return "\b\nExamples:\n" + "\n".join(f"  {line}" for line in lines)
