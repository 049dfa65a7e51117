import zipfile

import pytest

from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_resource import InputError

SEMCOR = """<contextfile><context><s snum="1">
<wf pos="DT">The</wf>
<wf pos="VB" lemma="list" wnsn="3;4" lexsn="2:38:01::;2:38:00::">listed</wf>
<wf pos="JJ" lemma="bass" wnsn="1" lexsn="5:00:00:stale:00">bass</wf>
<wf pos="NN" lemma="list" wnsn="0" lexsn="1:99:00::">check_list</wf><punc>.</punc>
</s><s snum="2"><wf pos="UH">Oh</wf></s></context></contextfile>"""


def test_semcor_as_a_zip_or_a_folder(lexicon, tmp_path):
    with zipfile.ZipFile(tmp_path / "s.zip", "w") as archive:
        archive.writestr("semcor/brown1/tagfiles/br-x.xml", SEMCOR)
    zipfile.ZipFile(tmp_path / "s.zip").extractall(tmp_path / "folder")
    zipped, unzipped = (
        Catalogue(lexicon, None).corpus(str(tmp_path / n)) for n in ("s.zip", "folder")
    )
    assert zipped == unzipped
    assert [s.words for s in zipped.sentences] == [("The", "listed", "bass", "check list", ".")]
    assert [i.gold for i in zipped.instances] == [
        ("list%2:38:01::", "list%2:38:00::"),
        ("bass%5:00:00:low:03",),
    ]


def test_a_second_copy_is_not_counted_twice(lexicon, tmp_path):
    with zipfile.ZipFile(tmp_path / "s.zip", "w") as archive:
        for folder in ("semcor", "backup"):
            archive.writestr(f"{folder}/tagfiles/br-x.xml", SEMCOR)
    with pytest.raises(InputError, match="has br-x twice"):
        Catalogue(lexicon, None).corpus(str(tmp_path / "s.zip"))
