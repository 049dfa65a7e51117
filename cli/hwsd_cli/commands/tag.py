"""``hwsd tag``."""

import sys
from pathlib import Path

import click

from hwsd_cli import options
from hwsd_resource.enums import Kind


@click.command(
    "tag",
    epilog=options.examples(
        'echo "She sat on the bank." | hwsd tag',
        "hwsd tag book.txt --kind word --min-confidence 0.9 --format tsv",
        "hwsd tag texts.jsonl",
    ),
)
@click.argument("files", nargs=-1, type=options.PATH, metavar="[FILE]...")
@click.option(
    "--input",
    "input_format",
    type=click.Choice(["text", "jsonl"]),
    help='jsonl has one {"id": ..., "text": ...} to a line (default: jsonl for .jsonl files).',
)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "jsonl", "tsv"]),
    help="Default: text on a terminal, and otherwise jsonl, with one occurrence to a line.",
)
@click.option("--min-confidence", default=0.0, metavar="P", help="From 0 to 1.")
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    type=click.Choice([kind.value for kind in Kind]),
    help="Repeatable (default: all).",
)
@click.option("--model", help="A local copy of the encoder, or a file from `hwsd-build tagger`.")
@options.device
@options.inventory
@options.as_json
def command(
    files: tuple[Path, ...],
    input_format: str | None,
    output_format: str | None,
    min_confidence: float,
    kinds: tuple[str, ...],
    model: str | None,
    device: str | None,
    inventory: Path | None,
    as_json: bool,
) -> None:
    """Tag the homonyms in files, or in standard input."""
    from hwsd_cli.tag_formats import PRINTERS
    from hwsd_resource.tagging.files import tag_files

    tagged = tag_files(
        files or ["-"],
        as_records=input_format == "jsonl" if input_format else None,
        min_confidence=min_confidence,
        kinds=kinds or tuple(Kind),
        model=model,
        device=device,
        inventory=inventory,
    )
    default_format = "text" if sys.stdout.isatty() else "jsonl"
    PRINTERS["jsonl" if as_json else output_format or default_format](tagged)
