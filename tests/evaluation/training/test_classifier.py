import random

import pytest
import torch

from hwsd_evaluation.corpora.corpus import Instance
from hwsd_evaluation.systems.choices import Choices
from hwsd_evaluation.systems.classifier import Classifier
from hwsd_evaluation.training.classifier import fit_classifier
from hwsd_resource import InputError
from hwsd_resource.enums import Level
from hwsd_resource.identifiers.entries import Entry
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.store.parquet import read_inventory
from small_corpora import INCLUDE, LEAN, NAME, regrouped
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


def test_a_merged_homonym_has_what_was_learnt_of_both_its_parts(tmp_path):
    def homonyms(*changes):
        table = read_inventory(regrouped(tmp_path / "inventory.parquet", *changes))
        return Choices(Level.HOMONYM, HomonymLexicon(table))

    # LEAN lies between the other two, so it beats either of them at the other's place.
    points = [(NAME, 3, 0), (LEAN, 0, 1), (INCLUDE, -3, 0)]
    data, test = encoded(*points * 20), encoded(*points)
    trained, _ = fit_classifier(homonyms({INCLUDE: "list.v.h.03"}), data, data, CPU)
    retired = dict.fromkeys(["list.v.h.01", "list.v.h.03"], ("list.v.h.04",))
    merged = Classifier(homonyms({"list.v.h.01": "list.v.h.04"}, retired), trained.outputs, 2, CPU)
    merged.network = trained.network
    answers = merged.predict(test.instances, test)
    assert list(answers.values()) == ["list.v.h.04", "list.v.h.02", "list.v.h.04"]


def test_one_instance_is_too_few(small_lexicon):
    data = encoded((LEAN, 1, 1))
    with pytest.raises(InputError, match="too few instances with several homonyms"):
        fit_classifier(Choices(Level.HOMONYM, small_lexicon), data, data, CPU)
