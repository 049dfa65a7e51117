"""The release's own description: dataset card, licence and statistics."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path
from string import Template

from hwsd_exports.view import View
from hwsd_resource import locations
from hwsd_resource._io.display import markdown_table, markdown_text
from hwsd_resource.store.columns import COLUMNS

_NOTICES = ("WordNet.txt", "SemCor.txt")
_ON_FAMILIES = """

A family links a lemma's homonyms that are one word across parts of speech: a dog's *bark* and to
*bark* are in one, and a tree's *bark* in another. A heteronym is a lemma whose homonyms do not all
sound alike."""


def write_card(view: View, path: Path, files: Mapping[str, str]) -> None:
    """Write the dataset card, which lists ``files``: what each holds, by its name."""
    text = Template(Path(__file__).with_name("card.md").read_text("utf-8")).substitute(
        title=view.title,
        build=_build_of(view),
        edition=view.edition,
        version=view.metadata.version,
        licence=view.metadata.licence,
        licence_tag=view.metadata.licence.lower(),
        licence_url=view.licence_url,
        credit=markdown_text(view.metadata.credit),
        labelling=view.metadata.labelling,
        families=_ON_FAMILIES if view.fills("family_id") else "",
        files=markdown_table(
            ("File", "Content"), [(f"`{name}`", text) for name, text in files.items()]
        ),
        columns=markdown_table(
            ("Column", "Meaning"),
            [(f"`{name}`", column.meaning) for name, column in COLUMNS.items()],
        ),
        statistics=view.statistics,
    )
    path.write_bytes(text.encode())


def _build_of(view: View) -> str:
    """``datasets`` caches a folder by its card's configs, so two inventories must differ there."""
    return hashlib.sha256(json.dumps(asdict(view.metadata), sort_keys=True).encode()).hexdigest()


def write_licence(view: View, path: Path) -> None:
    """Write the inventory's licence and credit, with its sources' notices."""
    metadata = view.metadata
    of_sounds = ["CMUdict.txt"] if view.fills("pronunciation") else []
    sections = [
        f"{view.title}, version {metadata.version}\n\n"
        f"Licence: {metadata.licence}, {view.licence_url}\n"
        f"Credit: {metadata.credit}\nLabels: {metadata.labelling}\n\n"
        f"The senses, definitions, examples and counts come from {view.edition} and, through it, "
        "from\nSemCor. Their notices follow, and must stay with every copy.\n",
        *(
            Path(locations.LICENCES, name).read_text("utf-8")
            for name in (*view.source.notices, *_NOTICES, *of_sounds)
        ),
    ]
    path.write_bytes(f"\n{'-' * 78}\n\n".join(sections).encode())


def write_statistics(view: View, path: Path) -> None:
    """Write the statistics as JSON."""
    path.write_bytes(json.dumps(view.statistics.as_json(), indent=2).encode() + b"\n")
