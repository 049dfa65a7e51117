"""A made-up edition, in the form of Open English WordNet, from a few entries of WordNet 3.0."""

from itertools import groupby
from xml.sax.saxutils import escape, quoteattr

import wn
from wn.compat import sensekey

from hwsd_resource.identifiers.entries import Entry

LEXICON = "oewn:2031"
VOICE, FISH = "bass%1:07:01::", "bass%1:13:02::"
GUITAR, ALE, TO_FISH = "bass%1:06:77::", "bass%1:13:77::", "bass%2:33:77::"
NEW_LEMMA, TOWN, HORSE = "año+1%1:28:77::", "zorb%1:15:77::", "zorb%1:05:77::"
OLD_KEY, NEW_KEY = "list%2:38:01::", "list%2:38:77::"
DEFINITIONS = {
    GUITAR: "a guitar with four low strings",
    ALE: "a pale ale",
    TO_FISH: "angle for perch",
    NEW_LEMMA: "the year after",
    TOWN: "a town on a hill",
    HORSE: "a striped horse",
}


def next_edition(wordnet, without=()):
    """It moves every offset, rewords each definition, changes one key and adds six senses."""
    senses = [
        {
            "key": NEW_KEY if row["sense_key"] == OLD_KEY else row["sense_key"],
            "form": row["spellings"][0],
            "offset": row["offset"] + 7,
            "ili": row["ili"],
            "definition": f"now {row['definition']}",
        }
        for row in wordnet.to_pylist()
    ]
    senses += [
        {
            "key": key,
            "form": Entry.of_key(key).lemma,
            "offset": 80_000_000 + n,
            "ili": "in",
            "definition": text,
        }
        for n, (key, text) in enumerate(DEFINITIONS.items())
    ]
    return [sense for sense in senses if not sense["key"].startswith(tuple(without))]


def install(senses, folder, lexicon=LEXICON):
    """Add the senses to wn, in place of any lexicon of that name."""
    name, version = lexicon.split(":")
    entries, synsets = [], {}

    def entry_of(sense):
        return sense["form"], Entry.of_key(sense["key"]).pos

    for number, ((form, pos), members) in enumerate(
        groupby(sorted(senses, key=entry_of), entry_of)
    ):
        entries.append(f'<LexicalEntry id="e{number}">')
        entries.append(f'<Lemma writtenForm={quoteattr(form)} partOfSpeech="{pos}"/>')
        for sense in members:
            kind = "s" if "%5" in sense["key"] else pos
            synset = f"{name}-{sense['offset']:08d}-{kind}"
            entries.append(
                f'<Sense id="{name}-{sensekey.escape(sense["key"])}" synset="{synset}"/>'
            )
            synsets[synset] = (
                f'<Synset id="{synset}" ili="{sense["ili"]}" partOfSpeech="{kind}">'
                f"<Definition>{escape(sense['definition'])}</Definition></Synset>"
            )
        entries.append("</LexicalEntry>")
    path = folder / "edition.xml"
    path.write_text(
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE LexicalResource SYSTEM '
        '"http://globalwordnet.github.io/schemas/WN-LMF-1.3.dtd">\n<LexicalResource>\n'
        f'<Lexicon id="{name}" label="x" language="en" email="" license="" version="{version}">\n'
        + "\n".join([*entries, *synsets.values(), "</Lexicon></LexicalResource>"]),
        "utf-8",
    )
    if wn.lexicons(lexicon=lexicon):
        wn.remove(lexicon, progress_handler=None)
    wn.add(path, progress_handler=None)
