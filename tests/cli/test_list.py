import csv

from hwsd_resource import find_homonyms


def test_each_format_lists_what_find_homonyms_gives(run):
    command = ["hwsd", "list", "--pos", "verb", "--kind", "word", "--heteronyms"]
    expected = [(h.id, h.pronunciation) for h in find_homonyms("v", "word", heteronyms=True)]
    table = csv.DictReader(run(*command, "--format", "tsv").out.splitlines(), delimiter="\t")
    for records in (table, run(*command, "--json").json()):
        assert [(record["id"], record["pronunciation"]) for record in records] == expected
    assert "\nuse\n  use.v.h.01  use.f.01  /juz/  " in run(*command).out
