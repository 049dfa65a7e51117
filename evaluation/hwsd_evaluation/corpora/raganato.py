"""Read the format of Raganato et al. (2017): NAME.data.xml beside NAME.gold.key.txt."""

from functools import cache
from pathlib import Path

from hwsd_evaluation.corpora import xml_files
from hwsd_evaluation.corpora.corpus import Corpus, Instance
from hwsd_evaluation.corpora.gold import Gold, gold_of
from hwsd_evaluation.corpora.key_files import read_keys
from hwsd_evaluation.corpora.layout import CorpusFiles
from hwsd_evaluation.corpora.remapped import check_inventory, read_remapped_gold
from hwsd_evaluation.corpora.tokens import SentenceCollector, Token
from hwsd_evaluation.corpora.wordnet_ids import read_gold_keys
from hwsd_resource._io.faults import Faults
from hwsd_resource.errors import InputError
from hwsd_resource.store.lexicon import HomonymLexicon


def read_raganato(path: Path, lexicon: HomonymLexicon, need_gold: bool = True) -> Corpus:
    """The corpus in an XML file. With ``need_gold``, its key file must list the same instances."""
    files = CorpusFiles(path)
    check_inventory(files, lexicon)
    gold = _read_gold(files, lexicon) if need_gold else Gold([])
    answered = {instance.id: instance for instance in gold.instances}
    unassigned = set(gold.unassigned)
    collector = SentenceCollector(path)
    faults = Faults()

    @cache
    def token(text: str, lemma: str, pos: str) -> Token:
        return Token(text.strip().replace("_", " "), lemma, pos)

    def add_instance(id: str, lemma: str, pos: str) -> None:
        collector.claim(id)
        position = len(collector.tokens)
        if not need_gold:
            collector.instances.append(Instance(id, position, lexicon.entry(lemma, pos), ()))
        elif id in answered:
            collector.instances.append(answered.pop(id)._replace(position=position))
        elif id not in unassigned:
            raise InputError(f"the gold key file has no line for {id}")

    def on_element(tag: str, attributes: dict[str, str], text: str, line: int) -> None:
        if tag in ("wf", "instance"):
            lemma, pos = attributes.get("lemma", ""), attributes.get("pos", "")
            if tag == "instance":
                try:
                    add_instance(attributes.get("id", ""), lemma, pos)
                except InputError as error:
                    faults.add(f"{path}:{line}", error)
            collector.tokens.append(token(text, lemma, pos))
        elif tag == "sentence":
            collector.end_sentence(attributes.get("id", f"s{len(collector.sentences)}"), line)

    with path.open("rb") as file:
        xml_files.parse(file, path, on_element)
    if not (collector.instance_ids or faults.messages):
        raise InputError(
            f"{path} has no <instance> elements, as Raganato's format has, "
            "and no <word> elements, as UFSAC's has"
        )
    if answered:
        lines = read_keys(files.gold if files.gold.exists() else files.senses)
        for id in answered:
            faults.add(lines[id].where, f"{path.name} has no instance {id}")
    faults.raise_any()
    return Corpus(files.name, collector.finish())


def _read_gold(files: CorpusFiles, lexicon: HomonymLexicon) -> Gold:
    if files.senses.exists():
        return read_remapped_gold(files, lexicon)
    if "partition" in xml_files.opening(files.data).root:
        raise InputError(f"{files.senses} is missing; keep a remapped corpus's files together")
    if not files.gold.exists():
        raise InputError(f"{files.data} has no gold keys beside it; put them in {files.gold.name}")
    return gold_of(read_gold_keys(files.gold, lexicon), lexicon)
