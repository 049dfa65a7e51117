"""Find the command, run it, and turn a user's mistake into one message."""

import argparse
import io
import os
import sys
from importlib import import_module

from hwsd_resource import HwsdError, __version__

USER_COMMANDS = {
    "lookup": "show the homonyms of words, sense keys or homonym ids",
    "tag": "tell which homonym each homonymous word of a text is",
    "sparql": "run a SPARQL query on the inventory's RDF",
    "browse": "open the inventory in a web browser",
}
BUILD_COMMANDS = {
    "release": "build the inventory, and write it in every format",
    "validate": "check an inventory or a release",
    "init": "start an annotations folder",
    "sheet": "write annotation sheets",
    "agreement": "report how far the annotators agree",
    "compare": "compare two groupings of senses",
    "diff": "list the changes between two releases",
    "import": "turn the published wn_homonyms.pkl into an inventory",
    "remap": "write a sense-tagged corpus with homonyms as its gold",
    "split": "write our train, dev and test sets",
    "score": "score a key file by sense and by homonym",
    "train": "train a classifier",
    "predict": "write a trained classifier's answers as a key file",
    "glue": "fine-tune encoders on GLUE, and compare their dev scores",
    "tagger": "fit the tagger behind `hwsd tag` and disambiguate()",
    "snapshot": "regenerate the WordNet snapshot from Princeton's files",
}


def hwsd(argv: list[str] | None = None) -> int:
    return _main("hwsd", "Use the homonym inventory of WordNet 3.0.", USER_COMMANDS, argv)


def hwsd_build(argv: list[str] | None = None) -> int:
    return _main("hwsd-build", "Build and check homonym inventories.", BUILD_COMMANDS, argv)


def _main(program: str, description: str, commands: dict[str, str], argv: list[str] | None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    parser = argparse.ArgumentParser(prog=program, description=description)
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    subparsers = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in commands.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if argv[:1] == [name]:
            module = import_module(f"hwsd_cli.commands.{'import_' if name == 'import' else name}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    arguments = parser.parse_args(argv or ["--help"])

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status: int | None = arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except (HwsdError, OSError, MemoryError) as error:
        print(f"{program}: {_message(error)}", file=sys.stderr)
        return 2
    return status or 0


def _message(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return "out of memory" if isinstance(error, MemoryError) else str(error)
