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
from hwsd_exports.readback import Placement, ReadBack
from hwsd_exports.text import run_offsets
from hwsd_exports.view import Part, View

FOLDER = "browser"
FILE_NAME = re.compile(rf"{FOLDER}/(\d+\.js|contents\.js|page\.js|page\.css)")
SHARD_LEMMAS = 1000
_SHARDS_AT_ONCE = 16
_SOURCES = Path(__file__).parent
# A shard holds records as arrays, to be small. page.js gets these lists, and names their fields.
_HOMONYM_COLUMNS = (
    *("homonym_id", "form", "pos", "label", "kind"),
    *("family_id", "family_label", "share", "pronunciation"),
)
_FIELDS = {
    "word": ("lemma", "homonyms"),
    "homonym": (*_HOMONYM_COLUMNS, "senses"),
    "sense": (
        *("sense_key", "sense_number", "definition", "examples"),
        *("synonyms", "votes", "provenance"),
    ),
}
# The pages of version 0.1 do not name their fields.
_FIELDS_OF_0_1 = {
    "homonym": ["homonym_id", "lemma", "form", "pos", "label", "kind", "senses"],
    "sense": [
        "sense_key",
        "sense_number",
        "definition",
        "examples",
        "synonyms",
        "votes",
        "provenance",
    ],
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
        edition=html.escape(str(view.edition)),
        version=html.escape(view.metadata.version),
        description=html.escape(view.description),
        licence=html.escape(view.metadata.licence),
    )
    path.write_bytes(page.encode())


def _read(inventory: pa.Table, path: Path) -> Iterator[Placement]:
    fields = _written_fields(path.with_name(FOLDER) / "page.js")
    for shard in path.with_name(FOLDER).glob("[0-9]*.js"):
        _call, _, arguments = shard.read_bytes().partition(b",")
        for _lemma, homonyms in orjson.loads(arguments.removesuffix(b")\n")):
            for values in homonyms:
                homonym = dict(zip(fields["homonym"], values, strict=True))
                optional = {name: homonym.get(name) for name in Placement._field_defaults}
                for sense_values in homonym["senses"]:
                    sense = dict(zip(fields["sense"], sense_values, strict=True))
                    yield Placement(sense["sense_key"], homonym["homonym_id"], **optional)


def _written_fields(script: Path) -> dict[str, list[str]]:
    """The fields of a page's records, which are others in an earlier release."""
    found = re.search(rb"const FIELDS = (\{.*\});", script.read_bytes())
    return orjson.loads(found[1]) if found else _FIELDS_OF_0_1


READ_BACK = ReadBack(_read)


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
    """Those with several families or, where there are none, several homonyms in one entry."""
    lemmas = homonyms["lemma"]
    same_pos = pc.equal(homonyms["pos"][1:], homonyms["pos"][:-1])
    other_family = pc.not_equal(homonyms["family_id"][1:], homonyms["family_id"][:-1])
    other_word = pc.and_(pc.equal(lemmas[1:], lemmas[:-1]), pc.coalesce(other_family, same_pos))
    return list(lemmas[1:].filter(other_word).unique().to_pylist())
