"""What the RDF says about itself, in LIME, VoID, DCAT and PROV, with the retired ids."""

from collections.abc import Iterator
from urllib.parse import quote

from hwsd_exports.rdf.model import base_of
from hwsd_exports.rdf.terms import literal
from hwsd_exports.rdf.vocabulary import ONTOLOGY, PREFIXES
from hwsd_exports.view import View, assigned_ilis
from hwsd_resource.identifiers.ids import FamilyId
from hwsd_resource.store.metadata import Metadata

_MEDIA_TYPES = {
    "inventory.parquet": "application/vnd.apache.parquet",
    "inventory.tsv": "text/tab-separated-values",
    "inventory.json": "application/json",
    "inventory.ttl.gz": "text/turtle",
    "inventory.nt.gz": "application/n-triples",
    "inventory.xml.gz": "application/xml",
}
_IANA = "https://www.iana.org/assignments/media-types/"


def prologue(view: View) -> str:
    """The base and the prefixes, as Turtle."""
    lines = [f"@prefix {prefix}: <{iri}> ." for prefix, iri in PREFIXES.items()]
    return "\n".join([f"@base <{base_of(view.metadata)}> .", *lines, "\n"])


def description(view: View) -> str:
    """The statements about the dataset, and our own terms, as Turtle that needs the prologue."""
    build = _iri("build", view.metadata.version)
    statements = [
        _dataset(view, build),
        *_families_and_sounds(view),
        *_edition_links(view),
        *_distributions(),
        *_provenance(view.metadata, build),
        *_retired_ids(view.metadata),
        ONTOLOGY.read_text("utf-8"),
    ]
    return "\n".join(statements)


def _dataset(view: View, build: str) -> str:
    metadata = view.metadata
    ontolex = PREFIXES["ontolex"].removesuffix("#")
    return f"""\
<dataset> a void:Dataset, dcat:Dataset, prov:Entity ;
  dct:title {_text(view.title)}@en ;
  dct:description {_text(view.description)}@en ;
  dct:license <{view.licence_url}> ;
  dct:rights <rights> ;
  owl:versionInfo {_text(metadata.version)} ;
  void:uriSpace {_text(base_of(metadata))} ;
  void:vocabulary <{ontolex}>, <{PREFIXES["wn"]}>, <{PREFIXES["lexinfo"]}> ;
  void:subset <lexicon>, <synsets>, <conceptualizations>, <ili-links> ;
  prov:wasDerivedFrom <{view.source.home}> ;
  prov:wasGeneratedBy {build} .
<lexicon> a lime:Lexicon ;
  lime:language "en" ;
  lime:linguisticCatalog <http://www.lexinfo.net/ontology/3.0/lexinfo> ;
  lime:lexicalEntries {view.homonym_count} .
<synsets> a ontolex:ConceptSet ;
  lime:concepts {len(view.synsets)} .
<conceptualizations> a lime:ConceptualizationSet ;
  lime:lexiconDataset <lexicon> ;
  lime:conceptualDataset <synsets> ;
  lime:conceptualizations {len(view.senses)} .
<ili-links> a void:Linkset ;
  void:subjectsTarget <synsets> ;
  void:objectsTarget <{PREFIXES["ili"]}> ;
  void:linkPredicate wn:ili ;
  void:triples {len(assigned_ilis(view.synsets).drop_null())} .
<rights> a dct:RightsStatement ; rdfs:label {_text(metadata.credit)} .
{build} a prov:Activity ."""


def _families_and_sounds(view: View) -> Iterator[str]:
    if view.fills("family_id"):
        yield f"""\
<dataset> void:subset <families> ; void:vocabulary <{PREFIXES["lexicog"].removesuffix("#")}> .
<families> a lexicog:LexicographicResource ;
  dc:language "en" ;
  void:entities {len(view.senses["family_id"].drop_null().unique())} ."""
    if view.fills("pronunciation"):
        spoken = view.senses["homonym_id"].filter(view.senses["pronunciation"].is_valid())
        yield f"""\
<dataset> void:propertyPartition <pronunciations> .
<pronunciations> a void:Dataset ;
  void:property ontolex:phoneticRep ;
  void:triples {len(spoken.unique())} ."""


def _edition_links(view: View) -> Iterator[str]:
    if view.source.synsets:
        yield f"""\
<dataset> void:subset <edition-links> .
<edition-links> a void:Linkset ;
  void:subjectsTarget <synsets> ;
  void:objectsTarget <{view.source.home}> ;
  void:linkPredicate owl:sameAs ;
  void:triples {len(view.synsets)} ."""


def _distributions() -> Iterator[str]:
    for name, media_type in _MEDIA_TYPES.items():
        packed = f" ; dcat:compressFormat <{_IANA}application/gzip>" if name.endswith(".gz") else ""
        yield (
            f"<dataset> dcat:distribution <file/{name}> .\n"
            f"<file/{name}> a dcat:Distribution ; dct:title {_text(name)} ; "
            f"dcat:mediaType <{_IANA}{media_type}>{packed} ."
        )


def _provenance(metadata: Metadata, build: str) -> Iterator[str]:
    for name, digest in metadata.inputs.items():
        yield (
            f"{build} prov:used <sha256/{digest}> .\n"
            f"<sha256/{digest}> a prov:Entity ; rdfs:label {_text(name)} ."
        )
    for name, kind in metadata.annotators.items():
        agent = _iri("annotator", name)
        agent_class = "prov:SoftwareAgent" if kind == "model" else "prov:Person"
        yield (
            f"<dataset> prov:wasAttributedTo {agent} .\n"
            f"{agent} a {agent_class} ; rdfs:label {_text(name)} ."
        )


def _retired_ids(metadata: Metadata) -> Iterator[str]:
    for name, record in metadata.retired.items():
        folder = "family" if FamilyId.parse(name) else "homonym"
        successors = ", ".join(_iri(folder, other) for other in record["successors"])
        yield (
            f"{_iri(folder, name)} owl:deprecated true ; dct:identifier {_text(name)} ; "
            f"dct:isReplacedBy {successors} ."
        )


def _text(text: str) -> str:
    return f'"{literal(text).values}"'


def _iri(folder: str, name: str) -> str:
    return f"<{folder}/{quote(name, safe='')}>"
