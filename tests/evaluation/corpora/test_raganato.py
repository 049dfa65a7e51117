import pytest

from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_resource import InputError
from small_corpora import KEYS, XML


@pytest.mark.parametrize(
    ("xml", "keys", "message"),
    [
        (XML[:-9], KEYS, r"my.data.xml:6: not well-formed"),
        (XML, "t0 list%2:32:00::", r"my.data.xml:5: .*no line for t1"),
        (XML, KEYS + "t2 list%2:32:00::", r"my.gold.key.txt:3: .*no instance t2"),
        (XML, KEYS + "t0 list%2:32:00::", r"my.gold.key.txt:3: t0 has other answers"),
        (XML, KEYS.replace("17:02", "99:00"), r"my.gold.key.txt:2: unknown sense key"),
        (XML.replace("t1", "t0"), KEYS, r"missing or repeated"),
        (
            '<!DOCTYPE c [<!ENTITY a "aaaa">]><corpus>&a;</corpus>',
            KEYS,
            "entities are not accepted",
        ),
        ("<a>" * 10**5, KEYS, "nest over"),
        (XML, "t0 list%2:32:00::\nt1\n", r"my.gold.key.txt:2: t1 has no gold answer"),
        (
            XML.replace('<instance id="t1"', '</sentence><instance id="t1"').replace(
                "</sentence></text>", "</text>"
            ),
            KEYS,
            "t1 is in no sentence",
        ),
    ],
    ids=range(10),
)
def test_bad_corpora(small, lexicon, xml, keys, message):
    small.write_text(xml)
    small.with_name("my.gold.key.txt").write_text(keys)
    with pytest.raises(InputError, match=message):
        Catalogue(lexicon, None).corpus(str(small))
