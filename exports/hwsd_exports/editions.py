"""What the exports say about the edition that an inventory is laid over."""

from typing import NamedTuple

from hwsd_resource.identifiers.editions import OEWN, PRINCETON, WORDNET_30, WORDNET_31, Edition

_PRINCETON_HOME = "https://wordnet.princeton.edu/"
_PRINCETON_31 = "WordNet 3.1 Copyright 2011 by Princeton University"


class Source(NamedTuple):
    """An edition's maker: its address, its credit, and its notices in the package's licences."""

    home: str
    credit: str
    notices: tuple[str, ...]
    synsets: str | None = None  # in its own RDF, the IRI of a synset less its offset and type


def source_of(edition: Edition) -> Source:
    """Every edition descends from Princeton's, so that notice stays with all of them."""
    if edition.project == OEWN:
        return Source(
            "https://en-word.net/",
            f"{edition} by the {OEWN} team, under CC BY 4.0, from {_PRINCETON_31}",
            ("OEWN.txt", "WordNet31.txt"),
            "https://en-word.net/id/oewn-",
        )
    if edition == WORDNET_30:
        return Source(_PRINCETON_HOME, f"{edition} Copyright 2006 by Princeton University", ())
    if edition == WORDNET_31:
        synsets = "http://wordnet-rdf.princeton.edu/id/"
        return Source(_PRINCETON_HOME, _PRINCETON_31, ("WordNet31.txt", "CILI.txt"), synsets)
    maker = "Princeton University" if edition.project == PRINCETON else "its own makers"
    return Source(_PRINCETON_HOME, f"{edition} is by {maker}, whose terms apply too", ())


def name_of(edition: Edition) -> str:
    """The edition within an IRI or an XML id, such as ``oewn-2025-plus``."""
    project = "oewn" if edition.project == OEWN else edition.project.lower()
    text = f"{project}-{edition.version.replace('+', '-plus')}"
    return "".join(c if c.isascii() and (c.isalnum() or c == ".") else "-" for c in text)
