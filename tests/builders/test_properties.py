"""Seeded random annotations, with hostile text wherever a user may write some."""

import csv
import gzip
import io
import json
import tempfile
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pandas as pd
import pyoxigraph
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from hwsd_builders.audit.checks import check_inventory
from hwsd_builders.build import build_inventory
from hwsd_exports.checks import check_contents, check_files
from hwsd_exports.release import write_release
from hwsd_exports.view import View
from hwsd_resource import Inventory
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import Lexicon
from hwsd_resource.store.parquet import read_inventory

ENTRIES = ["bass.n", "earth.n", "good.a", "list.v", "pike.n", "nan.n"]
_PIECES = [*"\"'\t\n\r\\,;|&%$é😀 a", "<script>", "=SUM(A1)", "]]>", "} DROP ALL #", '"""', "\x01"]
TEXTS = st.lists(st.sampled_from(_PIECES), min_size=1, max_size=5).map("".join)
LABELS = TEXTS.map(lambda text: text.replace("\x01", ""))  # which a label is refused for


@st.composite
def annotations(draw, keys_by_entry):
    """The rows of each table, and the settings."""
    names = draw(st.lists(st.sampled_from(["ana", "bo", "zoë"]), min_size=1, unique=True))
    tables = {f"annotators/{name}": [("sense_key", "headword")] for name in names}
    tables["dictionary"] = [("lemma", "pos", "headword", "label")]
    tables["u2"] = [("sense_key", "group")]
    tables["corrections"] = [("sense_key", "headword", "author", "reason")]
    for entry in draw(st.lists(st.sampled_from(ENTRIES), min_size=1, unique=True)):
        headwords = [str(number) for number in range(1, draw(st.integers(1, 3)) + 1)]
        tables["dictionary"] += [(*entry.split("."), h, draw(LABELS) + h) for h in headwords]
        for place, key in enumerate(keys_by_entry[entry]):
            voters = draw(st.lists(st.sampled_from(names), min_size=1, unique=True))
            if without_headword := draw(st.integers(0, 3)) == 0:
                tables["u2"].append((key, draw(st.sampled_from("ab"))))
            for name in voters if place else names:
                vote = "none" if without_headword else draw(st.sampled_from(headwords))
                tables[f"annotators/{name}"].append((key, vote))
            if draw(st.integers(0, 7)) == 0:
                corrected = draw(st.sampled_from([*headwords, "none"]))
                tables["corrections"].append((key, corrected, "me", f"why {draw(TEXTS)}"))
    credit = json.dumps(f"by {draw(TEXTS)}", ensure_ascii=False)
    lines = ['name = "p"', 'version = "1"', 'licence = "MIT"', f"credit = {credit}", "[annotators]"]
    return tables, "\n".join([*lines, *(f'"{name}" = "model"' for name in names)])


def write_folder(folder, tables, toml, random=None):
    """With ``random``, each table's rows are shuffled and dealt out to several files."""
    (folder / "annotators").mkdir(parents=True)
    (folder / "inventory.toml").write_text(toml, "utf-8")
    for name, (header, *rows) in tables.items():
        parts = random.randint(1, 3) if random else 1
        rows = random.sample(rows, len(rows)) if random else rows
        for part in range(parts):
            with (folder / f"{name}.{part}.csv").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([header, *rows[part::parts]])
    return folder


def labels_in_exports(release):
    tsv = pd.read_csv(release / "inventory.tsv", sep="\t", keep_default_na=False)
    assert not tsv["label"].str.startswith("=").any()
    yield set(tsv["label"].str.replace("^'=", "=", regex=True))
    yield {h["label"] for h in json.loads((release / "inventory.json").read_bytes())["homonyms"]}
    lmf = ElementTree.XML(gzip.decompress((release / "inventory.xml.gz").read_bytes()))
    yield {value for entry in lmf.iter("LexicalEntry") for value in entry.attrib.values()}
    for extension in ("ttl", "nt"):
        text = gzip.decompress((release / f"inventory.{extension}.gz").read_bytes())
        triples = pyoxigraph.parse(text, pyoxigraph.RdfFormat.from_extension(extension))
        yield {triple.object.value for triple in triples}


@settings(
    max_examples=30,
    deadline=None,
    derandomize=True,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],  # shrinking a failure would take minutes
)
@given(st.data(), st.randoms(use_true_random=False))
def test_any_annotations(small_wordnet, data, random):
    tables, toml = data.draw(annotations(Lexicon(small_wordnet).keys_by_entry))
    with tempfile.TemporaryDirectory() as scratch:
        folder, release = write_folder(Path(scratch, "a"), tables, toml), Path(scratch, "release")
        table = build_inventory(folder, small_wordnet).table
        assert Counter(table["sense_key"].to_pylist()) == Counter(
            small_wordnet["sense_key"].to_pylist()
        )
        for row in table.to_pylist():
            assert row["homonym_id"].startswith(f"{Entry.of_key(row['sense_key'])}.h.")
        assert not list(check_inventory(table, small_wordnet))

        shuffled = write_folder(Path(scratch, "b"), tables, toml, random)
        assert build_inventory(shuffled, small_wordnet).table.equals(table)

        write_release(View(table), release, lambda: None)
        assert read_inventory(release / "inventory.parquet").equals(table, check_metadata=True)
        assert not [*check_files(release), *check_contents(table, release)]
        labels = {label for label in table["label"].to_pylist() if not label.startswith("'=")}
        assert all(labels <= found for found in labels_in_exports(release))
        inventory = Inventory(release)
        for row in table.to_pylist():
            homonym = inventory.homonym_of(row["sense_key"])
            assert (homonym.id, homonym.label) == (row["homonym_id"], row["label"])
        assert "<script>" not in (release / "inventory.html").read_text("utf-8")


def test_a_querys_csv_holds_no_formula(run, team, tmp_path):
    team.replace("dictionary.tsv", "enumerate", '=SUM(A1), "x"')
    write_release(View(team.build()), tmp_path / "out", lambda: None)
    query = 'SELECT ?label (-1 AS ?n) ?no { ?h dct:identifier "list.v.h.01" ; rdfs:label ?label }'
    out = run("hwsd", "sparql", query, "--inventory", tmp_path / "out", "--format", "csv").out
    assert list(csv.reader(io.StringIO(out)))[1:] == [['\'=SUM(A1), "x"', "-1", ""]]
