"""A homonym's words in another wordnet, read through the ILI from the ``wn`` library's database."""

import os

from hwsd_resource.editions.sources import WnLexicon, wn_database
from hwsd_resource.editions.wn_connection import reading_wn
from hwsd_resource.errors import InputError
from hwsd_resource.records import Homonym

# A name without a version, and a language, mean the version of a lexicon that was added last.
_LEXICONS = """
    SELECT max(rowid) FROM lexicons
    WHERE lower(?1) IN (lower(id), lower(language)) OR id || ':' || version GLOB ?1
        OR instr(lower(language), lower(?1) || '-') = 1
    GROUP BY id ORDER BY id"""
_WORDS = """
    SELECT form FROM ilis
    CROSS JOIN synsets ON synsets.ili_rowid = ilis.rowid
    CROSS JOIN senses ON senses.synset_rowid = synsets.rowid
    CROSS JOIN forms ON forms.entry_rowid = senses.entry_rowid AND forms.rank = 0
    WHERE ilis.id = ? AND senses.lexicon_rowid = ? ORDER BY synset_rank, senses.rowid"""


def translate(homonym: Homonym, lang: str) -> tuple[str, ...]:
    """Each word once, those of the most frequent sense first."""
    if not (isinstance(lang, str) and lang.strip() and lang.isascii()):
        raise InputError(f"expected a language such as es, or a lexicon such as omw-es: {lang!r}")
    source = WnLexicon(lang.strip(), wn_database())
    senses = sorted(homonym.senses, key=lambda sense: (-sense.count, sense.number))
    if not os.path.isfile(source.database):
        raise _not_installed(source, [])
    with reading_wn(source.database) as database:
        lexicons = database.execute(_LEXICONS, [source.specifier]).fetchall()
        if not lexicons:
            languages = database.execute("SELECT DISTINCT language FROM lexicons ORDER BY 1")
            raise _not_installed(source, [language for (language,) in languages])
        words = [
            word.replace("_", " ")
            for sense in senses
            for (lexicon,) in lexicons
            for (word,) in database.execute(_WORDS, [sense.ili, lexicon])
        ]
    return tuple(dict.fromkeys(words))


def _not_installed(source: WnLexicon, installed: list[str]) -> InputError:
    """Only wn knows what it can download."""
    from wn import config  # type: ignore[attr-defined]  # public, but not in wn's __all__

    wanted = source.specifier.lower()
    projects = {id: project.get("language") or "" for id, project in config.index.items()}
    if wanted.partition(":")[0] in projects:
        return source.not_installed()
    has = f" (it has {', '.join(installed)})" if installed else ""
    lacks = f"wn has no wordnet for {source.specifier!r} in {os.path.dirname(source.database)}{has}"
    for id, language in projects.items():
        if wanted in (language.lower(), language.partition("-")[0]):
            return InputError(f"{lacks}; install one with `python -m wn download {id}`")
    offered = sorted({language for language in projects.values() if language not in ("", "mul")})
    return InputError(f"{lacks}; add one with wn.add, or name one of {', '.join(offered)}")
