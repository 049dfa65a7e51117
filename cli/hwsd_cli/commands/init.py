from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from hwsd_resource import locations

_SETTINGS = """\
format = 1
name = "my-homonyms"
version = "1.0"
licence = "CC-BY-4.0"
credit = "Your names"

# Each annotator is a "person" or a "model", and has a file in annotators/, such as ana.tsv.
[annotators]
# ana = "person"
"""
_EMPTY = {
    "inventory.toml": _SETTINGS,
    "dictionary.tsv": "lemma\tpos\theadword\tkind\tlabel\n",
    "u2.tsv": "sense_key\tgroup\tkind\tlabel\n",
    "corrections.tsv": "sense_key\theadword\tauthor\treason\n",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="a new or empty folder")
    parser.add_argument(
        "--empty", action="store_true", help="start from nothing, not from the bundled annotations"
    )


def run(arguments: Namespace) -> None:
    from hwsd_resource._io.atomic import replacing, require_empty

    folder, bundled = arguments.folder, Path(locations.ANNOTATIONS)
    require_empty(folder)
    if arguments.empty:
        contents = {Path(name): text.encode() for name, text in _EMPTY.items()}
    else:
        paths = (path for path in bundled.rglob("*") if path.is_file())
        contents = {path.relative_to(bundled): path.read_bytes() for path in paths}
    with ExitStack() as undo:  # the folder may be the current one, so it cannot be swapped in
        for subfolder in sorted(
            {Path("annotators"), *(name.parent for name in contents)} - {Path()}
        ):
            (folder / subfolder).mkdir(parents=True)
            undo.callback((folder / subfolder).rmdir)
        for name, content in contents.items():  # as new files, which a read-only install's are not
            with replacing(folder / name) as draft:
                draft.write_bytes(content)
            undo.callback((folder / name).unlink)
        undo.pop_all()
    print(
        f"Wrote {folder}. Set the name and version in its inventory.toml, then build with\n"
        f"  hwsd-build release --annotations {folder}"
    )
