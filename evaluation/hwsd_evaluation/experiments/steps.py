"""The steps of `validate`, in their order. They are named here, so that --help imports no model.

A new experiment is a module in this folder with a subclass of ``Experiment``, and one line here.
"""

STEPS = {
    "corpora": "corpus_counts:CorpusCounts",
    "systems": "published:PublishedSystems",
    "probe": "probe:Probe",
    "classifiers": "classifiers:Classifiers",
    "trained": "trained:TrainedSystems",
    "tagger": "refitted_tagger:RefittedTagger",
    "cohesion": "cohesion:Cohesion",
}
