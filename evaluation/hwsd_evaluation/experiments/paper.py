"""What the papers report. Proietti et al. (2024) have their own split and inventory."""

from hwsd_evaluation.corpora.corpus import Counts
from hwsd_evaluation.systems.methods import Method
from hwsd_resource.tagging.encoder import PRESETS

# Tables 3, 4 and 10: instances, FGA, HA, sentences, lemmas, entries.
CORPORA = {
    "semcor": Counts(226_036, 187_911, 7865, 36_298, 20_399, 22_436),
    "examples": Counts(47_269, 33_414, 1375, 47_269, 22_482, 24_437),
    "semeval2007": Counts(455, 429, 16, 120, 327, 330),
    "ALL_NEW": Counts(4917, 4917, 353, 951, 1701, 1810),
    "train": Counts(253_276, 205_810, 6224, 81_938, 31_820, 35_084),
    "dev": Counts(8195, 6689, 1120, 900, 3576, 3822),
    "test": Counts(17_206, 14_172, 2265, 1800, 5720, 6178),
}
# Table 5.
PROBE = {
    PRESETS["bert"]: {"cosine": 95.24, "euclidean": 94.75},
    PRESETS["roberta"]: {"cosine": 93.92, "euclidean": 93.92},
    PRESETS["electra"]: {"cosine": 89.98, "euclidean": 89.82},
    PRESETS["deberta"]: {"cosine": 91.30, "euclidean": 91.46},
}
MOST_FREQUENT_SENSE = 84.40
# Table 6, with BERT.
CLASSIFIERS = {
    "total": {"wsd_senses": 81.77, "wsd_homonyms": 99.23, "hd_homonyms": 99.16},
    "ha": {"wsd_senses": 73.91, "wsd_homonyms": 94.13, "hd_homonyms": 93.64},
    "ha_p": {"wsd_senses": 74.06, "wsd_homonyms": 96.39, "hd_homonyms": 96.06},
}
# Table 7: the percentage of 151 entries whose homonyms are tighter than the entry.
COHESION = {
    PRESETS["bert"]: {"cosine": 81.46, "euclidean": 76.16},
    PRESETS["deberta"]: {"cosine": 76.82, "euclidean": 79.47},
}
# Table 3 of Wahle et al. (2021): F1 with BERT-base, trained on all of SemCor.
GLOSS_CLASSIFIERS = {
    Method.LMGC: {"SE7": 71.9, "SE2": 77.8, "SE3": 74.6, "SE13": 76.5, "SE15": 79.7, "All": 76.6},
    Method.LMGC_M: {"SE7": 72.9, "SE2": 78.2, "SE3": 75.5, "SE13": 76.3, "SE15": 79.5, "All": 77.0},
}
