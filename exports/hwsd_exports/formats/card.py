"""The release's own description: dataset card, licence and statistics."""

import json
from collections.abc import Mapping
from pathlib import Path
from string import Template

from hwsd_exports.statistics import as_markdown
from hwsd_exports.text import ASSETS
from hwsd_exports.view import View
from hwsd_resource import locations
from hwsd_resource._io.display import markdown_table, markdown_text
from hwsd_resource.store.columns import COLUMNS


def write_card(view: View, path: Path, files: Mapping[str, str]) -> None:
    text = Template((ASSETS / "card.md").read_text("utf-8")).substitute(
        title=view.title,
        version=view.metadata.version,
        licence=view.metadata.licence,
        licence_tag=view.metadata.licence.lower(),
        licence_url=view.licence_url,
        credit=markdown_text(view.metadata.credit),
        labelling=view.metadata.labelling,
        files=markdown_table(("File", "Content"), [(f"`{n}`", t) for n, t in files.items()]),
        columns=markdown_table(
            ("Column", "Meaning"), [(f"`{n}`", c.meaning) for n, c in COLUMNS.items()]
        ),
        statistics=as_markdown(view.statistics),
    )
    path.write_bytes(text.encode())


def write_licence(view: View, path: Path) -> None:
    metadata = view.metadata
    sections = [
        f"{view.title}, version {metadata.version}\n\n"
        f"Licence: {metadata.licence}, {view.licence_url}\n"
        f"Credit: {metadata.credit}\nLabels: {metadata.labelling}\n\n"
        "The senses, definitions, examples and counts come from WordNet 3.0 and, through it, from\n"
        "SemCor. Their notices follow, and must stay with every copy.\n",
        *(Path(locations.LICENCES, n).read_text("utf-8") for n in ("WordNet.txt", "SemCor.txt")),
    ]
    path.write_bytes(f"\n{'-' * 78}\n\n".join(sections).encode())


def write_statistics(view: View, path: Path) -> None:
    path.write_bytes(json.dumps(view.statistics, indent=2).encode() + b"\n")
