"""Start an annotations folder."""

from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from hwsd_builders.annotations.layout import ANNOTATORS, FILE_NAME
from hwsd_builders.ids.history import HISTORY, format_history
from hwsd_resource import locations
from hwsd_resource._io.atomic import replacing, require_empty
from hwsd_resource._io.reports import Report

_SETTINGS = """\
format = 2
name = "my-homonyms"
version = "1.0"
licence = "CC-BY-4.0"
credit = "Your names"

# Each annotator is a "person" or a "model", and has a file in annotators/, such as ana.tsv.
[annotators]
# ana = "person"
"""
_EMPTY = {
    FILE_NAME: _SETTINGS,
    "dictionary.tsv": "lemma\tpos\theadword\tkind\tlabel\n",
    "u2.tsv": "sense_key\tgroup\tkind\tlabel\n",
    "corrections.tsv": "sense_key\theadword\tauthor\treason\n",
}


@dataclass(frozen=True)
class StartedFolder(Report):
    """A new annotations folder."""

    folder: Path

    def __str__(self) -> str:
        return (
            f"Wrote {self.folder}. Set the name and version in its {FILE_NAME}, then build with\n"
            f"  hwsd-build release --annotations {self.folder}"
        )


def start_folder(folder: Path, empty: bool = False) -> StartedFolder:
    """Fill a new or empty folder with the bundled annotations, or with ``empty`` tables."""
    require_empty(folder)
    contents = {Path(HISTORY): format_history([])}
    if empty:
        contents |= {Path(name): text.encode() for name, text in _EMPTY.items()}
    else:
        bundled = Path(locations.ANNOTATIONS)
        paths = (path for path in bundled.rglob("[!.]*") if path.is_file())
        contents |= {path.relative_to(bundled): path.read_bytes() for path in paths}
    subfolders = {Path(ANNOTATORS), *(name.parent for name in contents)} - {Path()}
    with ExitStack() as undo:  # the folder may be the current one, so it cannot be swapped in
        for subfolder in sorted(subfolders):
            (folder / subfolder).mkdir(parents=True)
            undo.callback((folder / subfolder).rmdir)
        for name, content in contents.items():  # as new files, which a read-only install's are not
            with replacing(folder / name) as draft:
                draft.write_bytes(content)
            undo.callback((folder / name).unlink)
        undo.pop_all()
    return StartedFolder(folder)
