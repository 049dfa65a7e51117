import pytest

from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.corpora.corpus import Instance
from hwsd_evaluation.corpora.remap import remap_corpus
from hwsd_evaluation.scoring.report import score_file
from hwsd_resource import InputError
from small_corpora import LEAN, SMALL

UFSAC = f"""<?xml version="1.0" encoding="UTF-8"?>
<corpus><document id="x"><paragraph>
<sentence><word surface_form="Oh" pos="UH"/></sentence>
<sentence><word surface_form="Old_ships" pos="NNS"/>
<word surface_form="listed" lemma="list" pos="VBD" wn16_key="x" wn30_key="{LEAN};list%2:38:01::"/>
<word surface_form="bass" lemma="bass" pos="NN" id="b1" wn30_key="bass%1:13:02::"/>
</sentence></paragraph></document></corpus>"""


def test_ufsac_is_read_scored_and_remapped(tmp_path):
    path, catalogue = tmp_path / "u.xml", Catalogue.open(SMALL)
    path.write_text(UFSAC)
    (sentence,) = catalogue.corpus(str(path)).sentences
    assert sentence.words == ("Old ships", "listed", "bass")
    assert sentence.tags == ("NOUN", "VERB", "NOUN")
    assert sentence.instances == (
        Instance("d000.s001.t000", 1, "list.v", (LEAN, "list%2:38:01::")),
        Instance("b1", 2, "bass.n", ("bass%1:13:02::",)),
    )
    (tmp_path / "k.txt").write_text(f"d000.s001.t000 {LEAN}")
    assert score_file(catalogue, str(path), tmp_path / "k.txt").scores.sense.recall == 50
    remap_corpus(catalogue, str(path), tmp_path / "out")
    assert catalogue.corpus(str(tmp_path / "out")).sentences == [sentence]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("wn30", "wn21", "no <word> with a wn30_key"),
        ("13:02", "99:02", "u.xml:6: unknown sense key"),
    ],
)
def test_keys_of_another_wordnet(tmp_path, old, new, message):
    (tmp_path / "u.xml").write_text(UFSAC.replace(old, new))
    with pytest.raises(InputError, match=message):
        Catalogue.open(SMALL).corpus(str(tmp_path / "u.xml"))
