"""Family tables for the small team's annotations."""

from hwsd_resource import Inventory
from hwsd_resource.store.parquet import write_inventory

LIST_N, NAME, LEAN = "list%1:10:00::", "list%2:32:00::", "list%2:38:01::"
VOICE, FISH, LOW = "bass%1:07:01::", "bass%1:13:01::", "bass%5:00:00:low:03"
VOTES = {LIST_N: "a", NAME: "a", LEAN: "b", VOICE: "1", FISH: "2", LOW: "1"}
DEEP, FLAT = "be\u026as", "b\xe6s"


def write_table(team, name, header, *rows):
    (team.folder / name).parent.mkdir(exist_ok=True)
    lines = [header.split(), *rows]
    (team.folder / name).write_text("".join("\t".join(line) + "\n" for line in lines), "utf-8")


def vote(team, annotator, votes=VOTES):
    write_table(team, f"families/{annotator}.tsv", "sense_key family", *votes.items())


def correct(team, columns, *rows):
    header = f"sense_key {columns} author reason" + " headword" * ("headword" not in columns)
    write_table(team, "corrections.more.tsv", header, *((*row, "ana", "why") for row in rows))


def add_families(team):
    vote(team, "ana")
    rows = [(VOICE, "", "deep sound", f"/{DEEP}/"), (LOW, "deep", "", DEEP), (FISH, "", "", FLAT)]
    write_table(team, "descriptions.tsv", "sense_key label family_label pronunciation", *rows)
    write_table(team, "shares/ana.tsv", "sense_key percent", (VOICE, "80"), (FISH, "20"))
    write_table(team, "shares/ben.tsv", "sense_key percent", (LOW, "0,6"), (FISH, "0.4 %"))
    return team


def opened(team):
    write_inventory(team.build(), path := team.folder.with_name("built.parquet"))
    return Inventory(path)


def families(team, lemma):
    found = opened(team).get_families(lemma)
    return {f.id: [h.id.removeprefix(f"{lemma}.") for h in f.homonyms] for f in found}
