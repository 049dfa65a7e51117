"""The RDF namespaces that the export uses, and the files of terms, shapes and queries."""

from pathlib import Path

ONTOLOGY = Path(__file__).with_name("ontology.ttl")
SHAPES = Path(__file__).with_name("shapes.ttl")
QUERIES = Path(__file__).with_name("queries")

PREFIXES = {
    "dc": "http://purl.org/dc/elements/1.1/",
    "dcat": "http://www.w3.org/ns/dcat#",
    "dct": "http://purl.org/dc/terms/",
    "hwsd": "https://w3id.org/hwsd-resource/ontology#",
    "ili": "http://globalwordnet.org/ili/",
    "lexicog": "http://www.w3.org/ns/lemon/lexicog#",
    "lexinfo": "http://www.lexinfo.net/ontology/3.0/lexinfo#",
    "lime": "http://www.w3.org/ns/lemon/lime#",
    "ontolex": "http://www.w3.org/ns/lemon/ontolex#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "void": "http://rdfs.org/ns/void#",
    "wn": "https://globalwordnet.github.io/schemas/wn#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
# The GWA's schemas and converter, and older dumps, have the same ILIs here.
OLDER_ILI = "http://ili.globalwordnet.org/ili/"


def example_queries() -> dict[str, Path]:
    """The files of the shipped queries, by name."""
    return {path.stem: path for path in sorted(QUERIES.glob("*.rq"))}
