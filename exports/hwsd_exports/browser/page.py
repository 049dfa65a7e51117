"""A static page for looking words up. Its data are scripts, which load from a file:// address."""

import html
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from string import Template

import orjson
import pyarrow as pa

from hwsd_exports.text import ASSETS
from hwsd_exports.view import HOMONYM_COLUMNS, View
from hwsd_resource.store.traversal import in_homonym_order, rows

DATA = "browser"
SHARD_LEMMAS = 1000
_SENSE = ["sense_key", "sense_number", "definition", "examples", "synonyms", "votes", "provenance"]


def write(view: View, path: Path) -> None:
    folder = path.with_name(DATA)
    folder.mkdir()
    starts, homonymous = [], []
    lemmas = groupby(homonym_rows(view.table, _SENSE), itemgetter(1))
    for number, shard in groupby(enumerate(lemmas), lambda item: item[0] // SHARD_LEMMAS):
        words = [(lemma, list(homonyms)) for _, (lemma, homonyms) in shard]
        starts.append(words[0][0])
        homonymous += [lemma for lemma, found in words if len({h[3] for h in found}) < len(found)]
        (folder / f"{number}.js").write_bytes(b"addShard(%d,%b)\n" % (number, orjson.dumps(words)))
    contents = orjson.dumps({"starts": starts, "homonymous": homonymous})
    (folder / "contents.js").write_bytes(b"const contents=%b\n" % contents)
    for name in ("page.js", "page.css"):
        (folder / name).write_bytes((ASSETS / name).read_bytes())

    texts = {
        "title": view.title,
        "version": view.metadata.version,
        "description": view.description,
        "licence": view.metadata.licence,
    }
    page = Template((ASSETS / "page.html").read_text("utf-8"))
    path.write_bytes(page.substitute({n: html.escape(t) for n, t in texts.items()}).encode())


def read_pairs(inventory: pa.Table, path: Path) -> Iterator[tuple[str, ...]]:
    for shard in path.with_name(DATA).glob("[0-9]*.js"):
        for _, homonyms in orjson.loads(shard.read_bytes().partition(b",")[2][:-2]):
            yield from ((sense[0], homonym[0]) for homonym in homonyms for sense in homonym[6])


def homonym_rows(table, sense_columns):
    width = len(HOMONYM_COLUMNS)
    sense_rows = rows(in_homonym_order(table), [*HOMONYM_COLUMNS, *sense_columns])
    for _, group in groupby(sense_rows, itemgetter(0)):
        members = list(group)
        yield (*members[0][:width], [member[width:] for member in members])
