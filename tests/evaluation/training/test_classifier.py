import random

import pytest
import torch

from hwsd_evaluation.corpora.corpus import Instance
from hwsd_evaluation.systems.choices import Choices
from hwsd_evaluation.training.classifier import fit_classifier
from hwsd_resource import InputError
from hwsd_resource.enums import Level
from hwsd_resource.identifiers.entries import Entry
from small_corpora import INCLUDE, LEAN, NAME
from small_models import encoded

CPU = torch.device("cpu")


def test_classifiers_learn_and_hd_restricts_wsd(small_lexicon):
    noise = random.Random(0).gauss
    centres = {NAME: (3, 0), INCLUDE: (0, 3), LEAN: (-3, -3)}
    data = encoded(*((k, noise(x, 0.3), noise(y, 0.3)) for k, (x, y) in list(centres.items()) * 60))
    wsd, accuracies = fit_classifier(Choices(Level.SENSE, small_lexicon), data, data, CPU)
    assert max(accuracies) == 100
    test = encoded((LEAN, -3, -3))
    single = Instance("only", 0, Entry("nato.n"), ())
    assert wsd.predict([*test.instances, single], test) == {"t0": LEAN, "only": "nato%1:14:00::"}
    restricted = wsd.predict(test.instances, test, within={"t0": "list.v.h.01"})
    assert small_lexicon.homonym_by_key[restricted["t0"]] == "list.v.h.01"


def test_one_instance_is_too_few(small_lexicon):
    data = encoded((LEAN, 1, 1))
    with pytest.raises(InputError, match="too few instances with several homonyms"):
        fit_classifier(Choices(Level.HOMONYM, small_lexicon), data, data, CPU)
