"""``hwsd-build sheet``."""

from pathlib import Path

import click

from hwsd_cli import options
from hwsd_cli.printing import progress, show


@click.command(
    "sheet",
    epilog=options.examples(
        "hwsd-build sheet mother.n --corrections --annotations mine --out mine/corrections.2.xlsx",
        "hwsd-build sheet --annotations team --split ana,ben --format xlsx --out team/annotators",
        "hwsd-build sheet --wordnet oewn:2025+ --annotations mine --out mine/editions/ana.xlsx",
    ),
)
@click.argument("words", nargs=-1, metavar="[ENTRY]...")
@click.option("--entries", type=options.PATH, metavar="FILE", help="Entries, one to a line.")
@click.option("--disputed", is_flag=True, help="The entries with a disputed sense, with the votes.")
@click.option("--corrections", is_flag=True, help="Ask for corrections.")
@click.option("--u2", is_flag=True, help="Ask for groups of ungrouped U2 senses.")
@click.option("--families", is_flag=True, help="Ask for each homonym's family.")
@click.option("--split", metavar="ANA,BEN", help="Share the entries among annotators.")
@click.option(
    "--overlap",
    type=click.FloatRange(0, 1),
    default=0.3,
    show_default=True,
    help="The share that all of them get.",
)
@click.option("--seed", default=0, show_default=True, help="Of the split.")
@click.option(
    "--format",
    type=click.Choice(["tsv", "csv", "xlsx"]),
    default="tsv",
    show_default=True,
    help="Of the split's sheets.",
)
@click.option(
    "--out",
    type=options.PATH,
    required=True,
    help="A .tsv, .csv or .xlsx file; with --split, a folder.",
)
@options.annotations
@options.wordnet
@options.force
def command(
    words: tuple[str, ...],
    entries: Path | None,
    disputed: bool,
    corrections: bool,
    u2: bool,
    families: bool,
    split: str | None,
    overlap: float,
    seed: int,
    format: str,
    out: Path,
    annotations: Path,
    wordnet: str | None,
    force: bool,
) -> None:
    """Write sheets for annotators to fill in.

    An ENTRY is such as bank.n or bank. By default, the sheets cover the whole dictionary,
    or with --families every lemma that has several parts of speech. With --wordnet they cover
    the senses of that edition that nobody has judged.
    """
    from hwsd_builders.annotations.sheets import Question, Selection, Split, write_sheets
    from hwsd_resource._io.atomic import is_stream

    if corrections + u2 + (families or split is not None) > 1:
        raise click.UsageError("give only one of --corrections, --u2, and --split or --families")
    question = Question.CORRECTIONS if corrections else Question.U2 if u2 else Question.VOTES
    question = Question.FAMILIES if families else question
    if wordnet is not None and (u2 or families):
        raise click.UsageError("--u2 and --families are about WordNet 3.0, so omit --wordnet")
    question = Question.NEW_SENSES if wordnet is not None and not corrections else question
    sharing = None if split is None else Split(split.split(","), overlap, seed, format)
    selection = Selection(words, entries, disputed)
    report = write_sheets(annotations, out, selection, question, sharing, force, wordnet)
    if is_stream(out):
        progress(str(report))
    else:
        show(report)
