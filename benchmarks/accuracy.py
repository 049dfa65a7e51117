"""The bundled tagger's accuracy on ALL_NEW: ``python -m benchmarks.accuracy DIR``."""

import sys
from pathlib import Path

from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.experiments.tagger import scores
from hwsd_resource import locations
from hwsd_resource.tagging.encoder import Encoder
from hwsd_resource.tagging.fitted import FittedTagger
from hwsd_resource.tagging.scorer import Scorer

GOAL = 99  # percent given the lemma, where the best published systems are

catalogue = Catalogue.open(data=Path(sys.argv[1], "corpora"))
fitted = FittedTagger.load(locations.TAGGER)
scorer = Scorer(fitted, catalogue.lexicon, Encoder(fitted.model, revision=fitted.revision))
print(scores(scorer, catalogue.training([]), catalogue.corpus("ALL_NEW")))
print(f"The goal is {GOAL}%.")
