"""How far the annotators agree on families."""

from dataclasses import dataclass

import pandas as pd

from hwsd_builders.agreement import Kappa, disputed, fleiss_kappa, overlap


@dataclass(frozen=True)
class FamilyAgreement:
    """Kappa counts homonyms as its senses, and lemmas as its entries."""

    overall: Kappa
    lemmas: int  # that several annotators labelled
    disputed: list[str]  # the lemmas that they did not all link alike

    def __str__(self) -> str:
        return self.summary("Families")

    def summary(self, subject: str) -> str:
        """One line on the votes about a subject."""
        kappa = "undefined" if self.overall.kappa is None else f"{self.overall.kappa:.3f}"
        counts = f"{self.lemmas - len(self.disputed):,} of {self.lemmas:,} lemmas linked alike"
        return " ".join(
            [f"{subject}: kappa {kappa}; {counts}. Disputed:", *(self.disputed or ["-"])]
        )


def measure_family_agreement(votes: pd.DataFrame) -> FamilyAgreement:
    """The agreement in a table of comparable votes."""
    return FamilyAgreement(
        overall=fleiss_kappa(votes),
        lemmas=overlap(votes)["entry"].nunique(),
        disputed=sorted(set(disputed(votes)["entry"].tolist())),
    )
