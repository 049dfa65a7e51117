import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from hwsd_cli import common
from hwsd_resource import InputError

_FORMATS = ("tsv", "csv", "xlsx")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "words", nargs="*", metavar="ENTRY", help="bank.n or bank (default: the whole dictionary)"
    )
    parser.add_argument("--entries", type=Path, metavar="FILE", help="entries, one to a line")
    parser.add_argument(
        "--disputed", action="store_true", help="the entries with a disputed sense, with the votes"
    )
    purpose = parser.add_mutually_exclusive_group()
    purpose.add_argument("--corrections", action="store_true", help="ask for corrections")
    purpose.add_argument("--u2", action="store_true", help="ask for groups of ungrouped U2 senses")
    purpose.add_argument("--split", metavar="ANA,BEN", help="share the entries among annotators")
    parser.add_argument(
        "--overlap", type=float, default=0.3, help="the share that all of them get (default: 0.3)"
    )
    parser.add_argument("--seed", type=int, default=0, help="of the split (default: 0)")
    parser.add_argument(
        "--format", choices=_FORMATS, default="tsv", help="of the split's sheets (default: tsv)"
    )
    parser.add_argument(
        "--out", type=Path, required=True, help="a .tsv, .csv or .xlsx file; with --split, a folder"
    )
    common.add_annotations(parser)


def run(arguments: Namespace) -> None:
    from hwsd_builders.agreement import disputed
    from hwsd_builders.annotations import sheets
    from hwsd_builders.annotations.folder import read_annotations
    from hwsd_builders.pipeline import ungrouped_u2
    from hwsd_builders.wordnets.snapshot import load_snapshot
    from hwsd_resource.store.lexicon import Lexicon

    paths = _paths(arguments)
    lexicon = Lexicon(load_snapshot())
    annotations = read_annotations(arguments.annotations, lexicon)
    entries = [entry for word in arguments.words for entry in sheets.find_entries(word, lexicon)]
    if arguments.entries:
        entries += sheets.read_entry_list(arguments.entries, lexicon)
    if arguments.disputed:
        entries += disputed(annotations.votes)["entry"].tolist()
    if not (arguments.words or arguments.entries or arguments.disputed):
        entries = annotations.dictionary["entry"].tolist()

    answers = "corrections" if arguments.corrections else "u2" if arguments.u2 else "votes"
    with_votes = arguments.disputed or arguments.corrections
    wanted = set(ungrouped_u2(annotations)["sense_key"]) if arguments.u2 else None
    shares = sheets.share_out(entries, list(paths), arguments.overlap, arguments.seed)
    for name, share in shares.items():
        keys = [key for entry in share for key in lexicon.keys_by_entry[entry]]
        keys = [key for key in keys if wanted is None or key in wanted]
        sheets.write_sheet(
            sheets.sheet_rows(keys, lexicon, annotations, answers, with_votes), paths[name]
        )
        print(f"Wrote {len(keys):,} senses to {paths[name]}")


def _paths(arguments: Namespace) -> dict[str, Path]:
    out = arguments.out
    if not 0 <= arguments.overlap <= 1:
        raise InputError("--overlap is a share from 0 to 1, such as 0.3")
    if arguments.split is None:
        if out.suffix.lower()[1:] not in _FORMATS:
            raise InputError(f"{out} must end in .tsv, .csv or .xlsx")
        paths = {"": out}
    else:
        names = [name.strip().lower() for name in arguments.split.split(",")]
        if not all(re.fullmatch(r"\w[\w-]*", name) for name in names):
            raise InputError("--split takes names of letters, digits and hyphens, as in ana,ben")
        paths = {name: out / f"{name}.{arguments.format}" for name in names}
    for path in paths.values():
        if path.exists():
            raise InputError(f"{path} exists, and may hold someone's work; choose another --out")
    return paths
