"""Rerun the paper's experiments on an inventory. Each step adds one section to the report."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from pkgutil import resolve_name

from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.experiments.bench import Bench
from hwsd_evaluation.experiments.experiment import Experiment
from hwsd_evaluation.experiments.plan import ValidationPlan
from hwsd_evaluation.experiments.report import (
    JSON_FILE,
    PAGE_FILE,
    ModelUsed,
    Setting,
    ValidationReport,
)
from hwsd_evaluation.experiments.steps import STEPS
from hwsd_evaluation.progress import Announce, silently
from hwsd_evaluation.systems.processes import join_processes
from hwsd_evaluation.systems.vector_cache import VectorCache
from hwsd_resource._io.collector import without_collector
from hwsd_resource._io.outputs import Outputs
from hwsd_resource.tagging.encoder import choose_device
from hwsd_resource.text.passages import Passage


class Suite:
    """The experiments of a plan, and the folder of their report.

    Making one checks the device and the folder, so that no work is done in vain. ``force`` lets
    it replace files there that are not an unedited earlier report.
    """

    def __init__(self, plan: ValidationPlan, out: Path, force: bool = False) -> None:
        self.plan = plan
        self.out = out
        self.device = choose_device(plan.device)
        self.outputs = Outputs("validate", force)
        kinds = {step: resolve_name(f"{__package__}.{name}") for step, name in STEPS.items()}
        self.steps: dict[str, type[Experiment]] = {
            step: kind for step, kind in kinds.items() if kind.is_wanted(step, plan)
        }
        further_files = [name for kind in self.steps.values() for name in kind.FILES]
        self.outputs.check(*(out / name for name in (JSON_FILE, PAGE_FILE, *further_files)))

    def run(self, catalogue: Catalogue, announce: Announce = silently) -> ValidationReport | None:
        """Run the steps on a catalogue's inventory and corpora, and write and return the report.

        Under `accelerate launch`, the processes that only help to encode return None.
        """
        self.out.mkdir(parents=True, exist_ok=True)
        processes = join_processes(self.device)
        bench = Bench(self.plan, catalogue)
        experiments = {step: kind(bench) for step, kind in self.steps.items()}
        announce("Reading the corpora")
        models = _encode_for(experiments.values())
        if not processes.is_main_process:
            return None

        sections = {}
        for step, experiment in experiments.items():
            announce(f"Step: {step}")
            sections[step] = experiment.run()
        setting = Setting(
            inventory=catalogue.lexicon.identity,
            device=str(self.device),
            processes=processes.num_processes,
            seed=self.plan.seed,
            quick=self.plan.quick,
            models=models,
        )
        report = ValidationReport(setting, sections)
        for name, text in report.files().items():
            with self.outputs.writing(self.out / name) as draft:
                draft.write_bytes(text.encode())
        announce(f"Wrote {self.out / PAGE_FILE}")
        return report


@without_collector()
def _encode_for(experiments: Iterable[Experiment]) -> list[ModelUsed]:
    """Encode all that the experiments need, with one model in memory at a time."""
    needed: dict[VectorCache, list[Passage]] = defaultdict(list)
    for experiment in experiments:
        for need in experiment.needs():
            needed[need.cache] += need.passages
    for cache, passages in needed.items():
        cache.fill(passages)
        cache.encoder.unload()
    encoders = (cache.encoder for cache in needed)
    return [ModelUsed(encoder.name, encoder.version, encoder.precision) for encoder in encoders]
