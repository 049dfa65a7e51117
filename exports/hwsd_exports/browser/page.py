"""A static page for looking words up. Its data are scripts, which load from a file:// address."""

import html
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from string import Template

import orjson
import pyarrow as pa
import pyarrow.compute as pc

from hwsd_exports.json_text import json_lists, json_tuples, json_values
from hwsd_exports.text import concat, run_offsets
from hwsd_exports.view import Part, View

FOLDER = "browser"
FILE_NAME = re.compile(rf"{FOLDER}/(\d+\.js|contents\.js|page\.js|page\.css)")
SHARD_LEMMAS = 1000
_SHARDS_AT_ONCE = 16
_SOURCES = Path(__file__).parent
# A shard holds records as arrays, to be small. page.js gets these lists, and names their fields.
_HOMONYM_COLUMNS = ("homonym_id", "lemma", "form", "pos", "label", "kind")
_FIELDS = {
    "word": ("lemma", "homonyms"),
    "homonym": (*_HOMONYM_COLUMNS, "senses"),
    "sense": (
        *("sense_key", "sense_number", "definition", "examples"),
        *("synonyms", "votes", "provenance"),
    ),
}


def write(view: View, path: Path) -> None:
    """Write the page to ``path``, and its scripts and style to the folder browser/ beside it."""
    folder = path.with_name(FOLDER)
    folder.mkdir()
    _write_shards(view, folder)
    script = (_SOURCES / "page.js").read_bytes().replace(b"$FIELDS", orjson.dumps(_FIELDS))
    (folder / "page.js").write_bytes(script)
    shutil.copyfile(_SOURCES / "page.css", folder / "page.css")
    page = Template((_SOURCES / "page.html").read_text("utf-8")).substitute(
        title=html.escape(view.title),
        version=html.escape(view.metadata.version),
        description=html.escape(view.description),
        licence=html.escape(view.metadata.licence),
    )
    path.write_bytes(page.encode())


def read_pairs(inventory: pa.Table, path: Path) -> Iterator[tuple[str, ...]]:
    """Each sense key in the written page's data, with its homonym's id."""
    for shard in path.with_name(FOLDER).glob("[0-9]*.js"):
        _call, _, arguments = shard.read_bytes().partition(b",")
        for _lemma, homonyms in orjson.loads(arguments.removesuffix(b")\n")):
            for values in homonyms:
                homonym = dict(zip(_FIELDS["homonym"], values, strict=True))
                for sense_values in homonym["senses"]:
                    sense = dict(zip(_FIELDS["sense"], sense_values, strict=True))
                    yield sense["sense_key"], homonym["homonym_id"]


def _write_shards(view: View, folder: Path) -> None:
    """Write the words, and contents.js: each shard's first lemma, and the homonymous lemmas."""
    starts: list[str] = []
    homonymous: list[str] = []
    for part in view.parts_of(SHARD_LEMMAS * _SHARDS_AT_ONCE):
        lemmas, words = _words(part)
        for first in range(0, len(words), SHARD_LEMMAS):
            shard = ",".join(words[first : first + SHARD_LEMMAS].to_pylist())
            script = f"addShard({len(starts)},[{shard}])\n"
            (folder / f"{len(starts)}.js").write_bytes(script.encode())
            starts.append(lemmas[first].as_py())
        homonymous += _homonymous_lemmas(part.homonyms)
    contents = orjson.dumps({"starts": starts, "homonymous": homonymous})
    (folder / "contents.js").write_bytes(b"const contents=%b\n" % contents)


def _words(part: Part) -> tuple[pa.Array, pa.Array]:
    """The lemmas of a part, and each one's record as JSON."""
    senses = json_tuples(json_values(part.senses[name]) for name in _FIELDS["sense"])
    columns = [json_values(part.homonyms[name]) for name in _HOMONYM_COLUMNS]
    homonyms = json_tuples([*columns, json_lists(part.grouped(senses))])
    offsets = run_offsets(part.homonyms["lemma"])
    lemmas = part.homonyms["lemma"].take(offsets[:-1])
    by_lemma = json_lists(pa.ListArray.from_arrays(offsets, homonyms))
    return lemmas, json_tuples([json_values(lemmas), by_lemma])


def _homonymous_lemmas(homonyms: pa.RecordBatch) -> list[str]:
    entries = concat(homonyms["lemma"], ".", homonyms["pos"])
    repeats_entry = pc.equal(entries[1:], entries[:-1])
    return list(homonyms["lemma"][1:].filter(repeats_entry).unique().to_pylist())
