"""What ``hwsd-build agreement`` reports about an annotations folder."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from hwsd_builders.agreement import Agreement, Kappa, disputed, measure_agreement
from hwsd_builders.annotations.folder import read_annotations
from hwsd_builders.editions.additions import old_senses
from hwsd_builders.editions.words import word_votes
from hwsd_builders.families.agreement import FamilyAgreement, measure_family_agreement
from hwsd_builders.families.homonyms import Homonyms
from hwsd_builders.families.linking import link_families
from hwsd_builders.families.votes import comparable_votes
from hwsd_builders.pipeline import cluster_senses
from hwsd_builders.wordnets.snapshot import load_snapshot
from hwsd_resource._io.display import markdown_table
from hwsd_resource._io.reports import Report
from hwsd_resource.enums import POS_NAMES
from hwsd_resource.store.frames import records
from hwsd_resource.store.lexicon import Lexicon
from hwsd_resource.store.metadata import Metadata
from hwsd_resource.store.traversal import rows


@dataclass(frozen=True)
class Dispute:
    """A sense that did not get one headword, with each annotator's."""

    sense_key: str
    definition: str
    votes: dict[str, str]

    def __str__(self) -> str:
        tally = ", ".join(f"{name}: {headword}" for name, headword in self.votes.items())
        return f"{self.sense_key}  ({tally})  {self.definition}"


@dataclass(frozen=True)
class AgreementReport(Report):
    """The annotators' agreement, and the senses that they dispute."""

    metadata: Metadata
    agreement: Agreement
    disputed: list[Dispute]
    families: FamilyAgreement | None
    editions: FamilyAgreement | None

    def as_json(self) -> Any:
        """The agreement's fields, with who labelled and what they dispute."""
        return {
            "labelling": self.metadata.labelling,
            **asdict(self.agreement),
            "disputed": list(map(asdict, self.disputed)),
            "families": self.families and asdict(self.families),
            "editions": self.editions and asdict(self.editions),
        }

    def __str__(self) -> str:
        kinds = self.metadata.annotators
        kappas = [_kappa_row("all", self.agreement.overall)]
        kappas += [
            _kappa_row(POS_NAMES[pos], kappa) for pos, kappa in self.agreement.by_pos.items()
        ]
        parts = [
            f"Fleiss' kappa on the overlap ({self.metadata.labelling})",
            markdown_table(("PoS", "Entries", "Senses", "Kappa", "95% interval"), kappas),
        ]
        if list(kinds.values()).count("model") > 1:
            parts.append(
                "Runs of one model agree far more than people do: this is no measure of quality."
            )
        annotators = [
            (each.annotator, kinds[each.annotator], each.senses, each.compared, each.percent)
            for each in self.agreement.annotators
        ]
        header = ("Annotator", "Kind", "Senses", "With a majority", "Agrees with it, %")
        disputes = [f"Disputed senses: {len(self.disputed):,}", *map(str, self.disputed)]
        parts += [markdown_table(header, annotators), "\n".join(disputes)]
        linked = {"Families": self.families, "New senses of editions": self.editions}
        parts += [measured.summary(subject) for subject, measured in linked.items() if measured]
        return "\n\n".join(parts)


def report_agreement(folder: Path) -> AgreementReport:
    """The agreement in an annotations folder, which need not be complete."""
    wordnet = load_snapshot()
    lexicon = Lexicon(wordnet)
    annotations = read_annotations(folder, lexicon)
    votes: dict[str, dict[str, str]] = {}
    contested = disputed(annotations.votes)
    for key, annotator, headword in records(contested, "sense_key", "annotator", "headword"):
        votes.setdefault(key, {})[annotator] = headword
    disputes = [
        Dispute(key, definition, votes[key])
        for key, definition in rows(wordnet, ["sense_key", "definition"])
        if key in votes
    ]
    families = editions = None
    if annotations.has_families or not annotations.edition_votes.empty:
        senses = cluster_senses(lexicon.senses, annotations, complete=False)
        words = senses["entry"] + " " + senses["cluster"]
        if annotations.has_families:
            homonyms = Homonyms(senses)
            links = comparable_votes(homonyms, annotations)
            families = measure_family_agreement(links)
            linked = link_families(senses, homonyms, links, annotations, complete=False)
            words = senses["lemma"] + " " + linked["family"]
        if not annotations.edition_votes.empty:
            old = old_senses(senses.assign(family_id=words), annotations)
            placed = word_votes(dict(records(old, "sense_key", "family_id")), annotations)
            editions = measure_family_agreement(placed)
    agreement = measure_agreement(annotations.votes)
    return AgreementReport(annotations.metadata, agreement, disputes, families, editions)


def _kappa_row(name: str, measured: Kappa) -> tuple[object, ...]:
    kappa = None if measured.kappa is None else f"{measured.kappa:.3f}"
    interval = measured.interval and "{:.3f} to {:.3f}".format(*measured.interval)
    return name, measured.entries, measured.senses, kappa, interval
