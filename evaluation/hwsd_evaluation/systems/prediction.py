"""Answer a corpus with a trained system, and write the answers as a key file."""

from dataclasses import dataclass
from pathlib import Path

from hwsd_evaluation.corpora.catalogue import Catalogue
from hwsd_evaluation.corpora.key_files import format_keys
from hwsd_evaluation.systems.choices import Answers
from hwsd_evaluation.systems.gloss_system import GlossSystem
from hwsd_evaluation.systems.saved import System, load_system
from hwsd_resource._io.outputs import Outputs
from hwsd_resource._io.reports import Report
from hwsd_resource.enums import Level
from hwsd_resource.errors import InputError


@dataclass(frozen=True)
class Prediction(Report):
    """A system's answers, and the key file that holds them."""

    answers: Answers
    out: str

    def __str__(self) -> str:
        return f"Wrote {len(self.answers):,} answers to {self.out}"


def predict(
    folder: Path,
    corpus: str,
    catalogue: Catalogue,
    out: Path,
    *,
    level: Level | None = None,
    within: Path | None = None,
    model: str | None = None,
    device: str | None = None,
    force: bool = False,
) -> Prediction:
    """Write the answers of the system in ``folder`` to each instance of a corpus's name or path.

    ``level`` asks a gloss classifier for another level than it was trained at. ``within`` is a
    system of homonyms, among whose answer's senses this one must choose. ``model`` says where a
    frozen encoder is now. ``force`` replaces a file that is not an unedited earlier prediction.
    """
    outputs = Outputs("predict", force)
    outputs.check(out)
    system = _at_level(load_system(folder, catalogue.lexicon, device, model), level, folder)
    guide = load_system(within, catalogue.lexicon, device, model) if within else None
    if guide and (guide.level, system.level) != (Level.HOMONYM, Level.SENSE):
        raise InputError("--within takes a system of homonyms, and restricts a system of senses")
    text = catalogue.corpus(corpus, need_gold=False)
    answers = system.predict(text, guide.predict(text) if guide else None)
    with outputs.writing(out) as draft:
        draft.write_bytes(format_keys((name, [answer]) for name, answer in answers.items()))
    return Prediction(answers, str(out))


def _at_level(system: System, level: Level | None, folder: Path) -> System:
    if level is None or level == system.level:
        return system
    if isinstance(system, GlossSystem):
        return system.at(Level(level))
    raise InputError(f"{folder} answers with {system.level}s only")
