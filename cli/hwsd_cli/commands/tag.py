import csv
import json
import os
import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from itertools import tee
from pathlib import Path

from hwsd_cli import common
from hwsd_cli.texts import Piece, read_pieces
from hwsd_resource import Disambiguator, InputError, Occurrence
from hwsd_resource._io.display import sheet_text
from hwsd_resource.enums import Kind

Tagged = Iterable[tuple[Piece, list[Occurrence]]]
_FIELDS = ("id", "start", "end", "text", "homonym", "label", "kind", "confidence")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="default: standard input"
    )
    parser.add_argument(
        "--input",
        choices=("text", "jsonl"),
        help='jsonl has one {"id": ..., "text": ...} to a line (default: jsonl for .jsonl files)',
    )
    parser.add_argument(
        "--format",
        choices=("text", "jsonl", "tsv"),
        help="default: text on a terminal, and otherwise jsonl, with one occurrence to a line",
    )
    parser.add_argument(
        "--min-confidence", type=float, default=0.0, metavar="P", help="from 0 to 1"
    )
    parser.add_argument(
        "--kind", action="append", choices=list(Kind), help="repeatable (default: all)"
    )
    parser.add_argument(
        "--model", help="a local copy of the encoder, or a file that `hwsd-build tagger` wrote"
    )
    common.add_device(parser)
    common.add_inventory(parser)
    common.add_json(parser)


def run(arguments: Namespace) -> None:
    if not 0 <= arguments.min_confidence <= 1:
        raise InputError("--min-confidence is a probability from 0 to 1, such as 0.9")
    paths = arguments.files or [Path("-")]
    for path in paths:
        if str(path) != "-" and (path.is_dir() or not path.exists()):
            raise InputError(f"{path} is not a file; to tag a sentence, pipe it in")
    tagger = Disambiguator(arguments.model, arguments.device, arguments.inventory)
    pieces, ahead = tee(
        piece for path in paths for piece in read_pieces(path, _is_jsonl(path, arguments))
    )
    kinds = arguments.kind or list(Kind)
    tagged = (
        (
            piece,
            [
                o
                for o in found
                if o.confidence >= arguments.min_confidence and o.homonym.kind in kinds
            ],
        )
        for found, piece in zip(tagger.pipe(piece.text for piece in ahead), pieces, strict=True)
    )
    style = (
        "jsonl"
        if arguments.json
        else arguments.format or ("text" if sys.stdout.isatty() else "jsonl")
    )
    {"text": _print_text, "jsonl": _print_jsonl, "tsv": _print_tsv}[style](tagged)


def _is_jsonl(path: Path, arguments: Namespace) -> bool:
    by_name = "jsonl" if path.suffix.lower() in (".jsonl", ".ndjson") else "text"
    return (arguments.input or by_name) == "jsonl"


def _cells(piece: Piece, o: Occurrence) -> tuple[object, ...]:
    span = piece.offset + o.start, piece.offset + o.end
    return (
        piece.id,
        *span,
        o.text,
        o.homonym.id,
        o.homonym.label,
        o.homonym.kind,
        round(o.confidence, 4),
    )


def _print_jsonl(tagged: Tagged) -> None:
    for piece, found in tagged:
        for o in found:
            candidates = {id: round(share, 4) for id, share in o.candidates.items()}
            print(
                json.dumps(
                    {**dict(zip(_FIELDS, _cells(piece, o), strict=True)), "candidates": candidates}
                )
            )


def _print_tsv(tagged: Tagged) -> None:
    writer = csv.writer(sys.stdout, delimiter="\t", lineterminator="\n")
    writer.writerow(_FIELDS)
    for piece, found in tagged:
        for o in found:
            cells = _cells(piece, o)
            writer.writerow(sheet_text(c) if isinstance(c, str) and c != "-" else c for c in cells)


def _print_text(tagged: Tagged) -> None:
    coloured = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    word, note, plain = ("\x1b[1;36m", "\x1b[2m", "\x1b[0m") if coloured else ("", "", "")
    last = "\n"
    for piece, found in tagged:
        text = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]", " ", piece.text)  # no escape codes
        parts, done = ["\n" * (piece.offset == 0 and last != "\n")], 0
        for o in found:
            if o.start >= done:  # of nested occurrences, the outer one
                parts += [text[done : o.start], word, text[o.start : o.end], plain]
                parts.append(f"{note}[{o.homonym.label}, {o.confidence:.0%}]{plain}")
                done = o.end
        print(*parts, text[done:], sep="", end="")
        last = text[-1:] or "\n"
    print(end="\n" * (last != "\n"))
