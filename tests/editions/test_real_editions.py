"""The bundled inventory over the four editions that it has judgements for."""

import doctest
import re
from collections import defaultdict

import pytest
import wn
from wn.compat.sensekey import sense_key_getter

from conftest import code_block
from hwsd_builders.audit.checks import check_inventory
from hwsd_builders.wordnets.recorded import wordnet_of
from hwsd_resource import Inventory
from hwsd_resource._io.collector import without_collector
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.parquet import read_inventory
from hwsd_resource.store.traversal import rows

pytestmark = pytest.mark.slow
LATEST = "oewn:2025+"


@pytest.fixture(scope="module", autouse=True)
def installed(data, tmp_path_factory):
    before = wn.config.data_directory
    wn.config.data_directory = tmp_path_factory.mktemp("wn")
    with without_collector():
        for name in ("2024", "2025", "2025-plus"):
            wn.add(data / "wordnet" / f"oewn-{name}.xml.xz", progress_handler=None)
    yield
    wn.config.data_directory = before


@pytest.mark.parametrize(
    ("name", "senses", "shared"),
    [
        ("wordnet31.zip", 207_235, 206_559),
        ("oewn:2024", 212_478, 206_262),
        ("oewn:2025", 185_129, 179_686),
        (LATEST, 212_659, 205_989),
    ],
)
def test_every_sense_is_judged_and_every_key_keeps_its_ids(data, inventory, name, senses, shared):
    opened = Inventory(wordnet=name if ":" in name else data / "wordnet" / name)
    table = read_inventory(opened.path)
    assert len(table) == len(table["sense_key"].unique()) == senses
    assert "unjudged" not in table["provenance"].unique().to_pylist()
    assert table["share"].null_count == 0
    columns = ["sense_key", "homonym_id", "family_id"]
    assert len(set(rows(table, columns)) & set(rows(inventory, columns))) == shared
    assert list(check_inventory(table, table)) == []
    (river,) = (s for s in opened.homonym_of("bank%1:17:01::").senses if s.key == "bank%1:17:01::")
    assert (river.offset, river.ili, river.synset) == (9236472, "i85041", "bank.n.01")


def test_the_entries_that_oewn_splits_are_split_here():
    opened, key_of = Inventory(wordnet=LATEST), sense_key_getter(LATEST)
    parts = defaultdict(list)
    for word in wn.Wordnet(LATEST, expand="").words():
        if re.search(r"-[nvar]-\d$", word.id):
            keys = list(map(key_of, word.senses()))
            parts[Entry.of_key(keys[0])] += {opened.homonym_of(key).id for key in keys}
    joined = sorted(entry for entry, ids in parts.items() if len(set(ids)) < len(ids))
    assert (len(parts), joined) == (54, ["lead.n", "recreate.v", "tier.n", "whoop.v"])


@pytest.mark.parametrize("lexicon", ["oewn:2024", LATEST])
def test_senses_are_as_wn_gives_them(lexicon):
    opened, key_of = Inventory(wordnet=lexicon), sense_key_getter(lexicon)
    for theirs in wn.Wordnet(lexicon, expand="").senses()[::97]:
        (ours,) = (s for s in opened.homonym_of(key_of(theirs)).senses if s.key == key_of(theirs))
        synset = theirs.synset()
        assert f"{ours.offset:08d}" in synset.id
        assert (ours.definition, list(ours.examples)) == (synset.definition(), synset.examples())
    ours = sorted((s.number, s.key) for h in opened.get_homonyms("break", "v") for s in h.senses)
    assert [key for _, key in ours] == list(
        map(key_of, wn.words("break", "v", lexicon=lexicon)[0].senses())
    )


def test_the_manuals_example():
    example = code_block("editions.md", ">>>")
    test = doctest.DocTestParser().get_doctest(example, {}, "editions.md", None, 0)
    assert doctest.DocTestRunner().run(test) == (0, example.count(">>>"))


def test_princetons_files_are_found_again_for_a_check(data):
    laid = read_inventory(Inventory(wordnet=data / "wordnet" / "wordnet31.zip").path)
    assert wordnet_of(laid)["offset"].equals(laid["offset"])


def test_a_whole_release(run, tmp_path):
    out = tmp_path / "release"
    written = run("hwsd-build", "release", "--locked", "--wordnet", LATEST, "--out", out, "--json")
    assert written.json()["counts"]["senses"] == 212_659
    assert run("hwsd-build", "validate", out, "--json").json()["valid"]
