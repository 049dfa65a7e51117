"""Rerun the paper's experiments on an inventory. Each step adds one section to the report."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from accelerate import PartialState

from hwsd_evaluation.corpora.catalogue import FURTHER_TESTS, Catalogue
from hwsd_evaluation.corpora.corpus import Corpus, counts, gold_homonyms, joined
from hwsd_evaluation.corpora.key_files import read_keys
from hwsd_evaluation.experiments import paper
from hwsd_evaluation.experiments.cohesion import cohesion
from hwsd_evaluation.experiments.probe import probe, probed_entries
from hwsd_evaluation.experiments.tagger import materials, scores
from hwsd_evaluation.experiments.trained import trained_scores
from hwsd_evaluation.scoring.scores import accuracy, first_senses, score
from hwsd_evaluation.systems.classifier import EPOCHS, Task, train
from hwsd_evaluation.systems.encoded import METRICS, encode
from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_evaluation.training.tagger import encode_material, fit
from hwsd_evaluation.training.tagger_data import Material
from hwsd_resource import __version__
from hwsd_resource.tagging.encoder import Encoder
from hwsd_resource.tagging.fitted import DEFAULT_MODEL, DEFAULT_REVISION
from hwsd_resource.tagging.scorer import Scorer
from hwsd_resource.text.passages import Passage

QUICK_EPOCHS = 3
MIN_ACCURACY = 88.0  # on HA instances, of the probe and of the WSD classifier
MIN_CASES = 50  # with fewer instances or entries, a figure is reported but not judged

Section = list[dict[str, Any]]


@dataclass
class Suite:
    catalogue: Catalogue
    models: Sequence[str]
    device: str
    test: str | None = None
    seed: int = 0
    quick: bool = False
    folders: Sequence[Path] = ()  # of trained systems

    def __post_init__(self) -> None:
        self.lexicon = self.catalogue.lexicon

    def run(self, steps: Sequence[str], announce: Callable[[str], None]) -> dict[str, Any] | None:
        """The report; None in the processes of a distributed run that only help to encode."""
        state = PartialState(cpu=self.device == "cpu")
        announce("Reading the corpora")
        for cache, passages in self._to_encode(steps):
            cache.fill(passages)
            cache.encoder.unload()
        if not state.is_main_process:
            return None
        report: dict[str, Any] = {
            "version": __version__,
            "inventory": self.lexicon.identity,
            "device": self.device,
            "processes": state.num_processes,
            "seed": self.seed,
            "quick": self.quick,
            "models": [
                {"model": e.name, "version": e.version, "precision": e.precision}
                for e in (cache.encoder for cache in self._caches_for(steps))
            ],
        }
        for step in steps:
            announce(f"Step: {step}")
            report[step] = getattr(self, step)()
        report["thresholds"] = list(_judge(report))
        return report

    def _caches_for(self, steps: Sequence[str]) -> list[VectorCache]:
        return self.caches if {"probe", "classifiers", "cohesion"} & set(steps) else []

    def _to_encode(self, steps: Sequence[str]) -> Iterator[tuple[VectorCache, list[Passage]]]:
        for index, cache in enumerate(self._caches_for(steps)):
            needed = []
            if "probe" in steps:
                needed += [c.of_entries(self.probed) for c in (self.train, *self.tests)]
            if "cohesion" in steps:
                needed.append(self.everything.of_entries(self.lexicon.homonymous))
            if "classifiers" in steps and index == 0:
                corpora = (self.train, self.catalogue.corpus("dev"), *self.tests)
                needed += [c.of_entries(self.tasks["wsd"].candidates) for c in corpora]
            yield cache, joined("needed", needed).passages
        if "tagger" in steps:
            yield self.tagger_cache, [p for part in self.materials for p in part.passages]

    @cached_property
    def caches(self) -> list[VectorCache]:
        return [VectorCache(Encoder(model, self.device)) for model in self.models]

    @cached_property
    def tagger_cache(self) -> VectorCache:
        return VectorCache(Encoder(DEFAULT_MODEL, self.device, revision=DEFAULT_REVISION))

    @cached_property
    def materials(self) -> tuple[Material, Material]:
        return materials(self.catalogue, self.tests)

    @cached_property
    def tests(self) -> list[Corpus]:
        names = [self.test] if self.test else ["test", *FURTHER_TESTS]
        return list(map(self.catalogue.corpus, names))

    @cached_property
    def train(self) -> Corpus:
        corpus = self.catalogue.training(self.tests)
        return corpus.of_entries(self.lexicon.homonymous) if self.quick else corpus

    @cached_property
    def everything(self) -> Corpus:
        further = [] if self.test else self.tests[1:]
        return joined("everything", [self.catalogue.pool, *further])

    @cached_property
    def probed(self) -> set[str]:
        tested = {instance.entry for corpus in self.tests for instance in corpus.instances}
        return probed_entries(self.train, self.lexicon) & tested

    @cached_property
    def tasks(self) -> dict[str, Task]:
        return {system: Task(system, self.lexicon) for system in ("wsd", "hd")}

    def corpora(self) -> Section:
        sources = map(self.catalogue.corpus, ("semcor", "examples"))
        section = []
        for corpus in (*sources, self.train, self.catalogue.corpus("dev"), *self.tests):
            ours = counts(corpus, self.lexicon)
            theirs = dict(zip(ours, paper.CORPORA.get(corpus.name, ()), strict=False))
            section.append({"corpus": corpus.name, **ours, "paper": theirs})
        return section

    def systems(self) -> Section:
        """The key files in the data folder's predictions/, named SYSTEM.ALL_NEW.key.txt."""
        folder = self.catalogue.data and self.catalogue.data / "predictions"
        if not (paths := sorted(folder.glob("*.ALL_NEW.key.txt")) if folder else []):
            return []
        instances = self.catalogue.corpus("ALL_NEW").instances
        answers = {"first sense": first_senses(instances, self.lexicon)}
        for path in paths:
            answers[path.name.partition(".")[0]] = {n: a.keys for n, a in read_keys(path).items()}
        return [{"system": n, **score(instances, a, self.lexicon)} for n, a in answers.items()]

    def probe(self) -> Section:
        section = []
        for cache in self.caches:
            references = encode(cache, self.train, self.probed, 1)
            first, *further = (
                {
                    "test": c.name,
                    **probe(references, encode(cache, c, self.probed, 1), c, self.lexicon),
                }
                for c in self.tests
            )
            theirs = paper.PROBE.get(cache.encoder.name, {})
            theirs = {**theirs, "most_frequent_sense": paper.MOST_FREQUENT_SENSE}
            section.append(
                {"model": cache.encoder.name, **first, "paper": theirs, "further": further}
            )
        return section

    def classifiers(self) -> Section:
        """With the first model only, as in the paper."""
        cache = self.caches[0]
        systems = {}
        for name, task in self.tasks.items():
            data, dev = (
                encode(cache, c, task.candidates)
                for c in (self.train, self.catalogue.corpus("dev"))
            )
            epochs = QUICK_EPOCHS if self.quick else EPOCHS
            systems[name], _ = train(task, data, dev, cache.encoder.device, epochs, self.seed)

        section = []
        for corpus in self.tests:
            instances = corpus.instances
            data, ambiguous = (encode(cache, corpus, t.candidates) for t in self.tasks.values())
            homonyms = systems["hd"].predict(instances, ambiguous)
            senses = systems["wsd"].predict(instances, data)
            restricted = systems["wsd"].predict(instances, data, within=homonyms)
            subsets: dict[str, Container[str]] = {
                "total": self.lexicon.keys_by_entry,
                "ha": self.lexicon.homonymous,
            }
            for subset, entries in {**subsets, "ha_p": self.probed}.items():
                chosen = [instance for instance in instances if instance.entry in entries]
                gold = [(i.id, i.gold, gold_homonyms(i, self.lexicon)) for i in chosen]
                homonym_of = self.lexicon.homonym_by_key
                section.append(
                    {
                        "model": cache.encoder.name,
                        "test": corpus.name,
                        "subset": subset,
                        "instances": len(chosen),
                        "wsd_senses": accuracy(senses[n] in keys for n, keys, _ in gold),
                        "wsd_homonyms": accuracy(homonym_of[senses[n]] in h for n, _, h in gold),
                        "hd_homonyms": accuracy(homonyms[n] in h for n, _, h in gold),
                        "restricted_senses": accuracy(restricted[n] in keys for n, keys, _ in gold),
                        "paper": paper.CLASSIFIERS[subset] if corpus is self.tests[0] else {},
                    }
                )
        return section

    def trained(self) -> Section:
        return list(trained_scores(self.folders, self.catalogue, self.tests[0], self.device))

    def tagger(self) -> Section:
        """Fitted anew on the training part, with its own encoder."""
        encoder = self.tagger_cache.encoder
        data, dev = (encode_material(part, self.tagger_cache) for part in self.materials)
        judge = Scorer(fit(data, dev, self.lexicon, encoder, self.seed), self.lexicon, encoder)
        return [
            {"model": encoder.name, **scores(judge, self.train, corpus)} for corpus in self.tests
        ]

    def cohesion(self) -> Section:
        section = []
        for cache in self.caches:
            data = encode(cache, self.everything, self.lexicon.homonymous, 1)
            for metric in METRICS:
                theirs = {"percent": paper.COHESION.get(cache.encoder.name, {}).get(metric)}
                found = cohesion(data, self.lexicon, metric)
                section.append(
                    {"model": cache.encoder.name, "metric": metric, **found, "paper": theirs}
                )
        return section


def _judge(report: dict[str, Any]) -> Iterator[dict[str, Any]]:
    figures = [
        ("probe", r["model"], r["instances"], r["cosine"], MIN_ACCURACY)
        for r in report.get("probe", [])
    ]
    figures += [
        ("classifiers", r["model"], r["instances"], r["wsd_homonyms"], MIN_ACCURACY)
        for r in report.get("classifiers", [])[:3]
        if r["subset"] == "ha"
    ]
    figures += [
        ("cohesion", r["model"], r["entries"], r["percent"], r["chance_limit"])
        for r in report.get("cohesion", [])
        if r["metric"] == "cosine"
    ]
    for step, model, cases, value, minimum in figures:
        passed = value >= minimum if cases >= MIN_CASES else None
        yield {
            "step": step,
            "model": model,
            "value": value,
            "minimum": minimum,
            "passed": passed,
        }
