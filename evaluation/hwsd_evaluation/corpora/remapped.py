"""Read the gold of a remapped corpus, under any version of the inventory that made it.

Its senses outlast a regrouping, so the homonyms are derived from them anew. Only the lines that a
user has edited in NAME.gold.key.txt overrule that, and the Parquet file tells which those are.
"""

import json
from functools import cached_property

import pyarrow as pa
import pyarrow.parquet as pq

from hwsd_evaluation.corpora import xml_files
from hwsd_evaluation.corpora.corpus import Instance, gold_homonyms
from hwsd_evaluation.corpora.gold import Gold, gold_of, tagged_instance
from hwsd_evaluation.corpora.homonym_ids import OwnIds
from hwsd_evaluation.corpora.key_files import is_sense_key
from hwsd_evaluation.corpora.layout import CorpusFiles
from hwsd_evaluation.corpora.wordnet_ids import read_gold_keys
from hwsd_resource._io.faults import Faults
from hwsd_resource.errors import InputError
from hwsd_resource.store.lexicon import HomonymLexicon
from hwsd_resource.store.parquet import METADATA_KEY
from hwsd_resource.store.traversal import rows

EDITED_KEY = "edited"  # in the Parquet's metadata: the instances whose homonyms a user chose


def check_inventory(files: CorpusFiles, lexicon: HomonymLexicon) -> None:
    """Refuse a corpus whose XML names another inventory. Another version of this one is fine."""
    root = xml_files.opening(files.data).root if files.data.is_file() else {}
    if "partition" in root and root.get("inventory") != lexicon.identity["name"]:
        lexicon.require_partition(root["partition"], files.data)


def read_remapped_gold(files: CorpusFiles, lexicon: HomonymLexicon) -> Gold:
    """The instances that NAME.gold.key.txt lists, with their senses and any edits."""
    check_inventory(files, lexicon)
    by_senses = gold_of(read_gold_keys(files.senses, lexicon), lexicon)
    if not files.gold.exists():
        return by_senses
    with_senses = {instance.id: instance for instance in by_senses.instances}
    edits = _Edits(files, lexicon)
    instances = []
    faults = Faults()
    for id, line in read_gold_keys(files.gold, lexicon).items():
        try:
            if all(map(is_sense_key, line.keys)):
                instances.append(tagged_instance(id, 0, line.keys, lexicon))
            elif id in with_senses:
                instances.append(edits.applied(with_senses[id], line.keys))
            else:
                raise InputError(f"{files.senses.name} has no line for {id}; add its senses there")
        except InputError as error:
            faults.add(line.where, error)
    faults.raise_any()
    return Gold(instances)


class _Edits:
    """Tells a user's changes to the homonym gold from the inventory's."""

    def __init__(self, files: CorpusFiles, lexicon: HomonymLexicon) -> None:
        self._files, self._lexicon, self._own_ids = files, lexicon, OwnIds(lexicon)

    def applied(self, instance: Instance, listed: tuple[str, ...]) -> Instance:
        """The instance, with the ``listed`` homonyms if those are a user's choice."""
        of_senses = set(gold_homonyms(instance, self._lexicon))
        if set(listed) == of_senses:
            return instance
        if self._unedited is not None and set(listed) == self._unedited.get(instance.id):
            return instance  # the inventory changed, or the senses' file did

        successors = {text: self._live(text, instance) for text in listed}
        meant = dict.fromkeys(id for ids in successors.values() for id in ids)
        if self._unedited is None:
            each_leads_there = all(of_senses.intersection(ids) for ids in successors.values())
            if each_leads_there and of_senses <= meant.keys():
                return instance  # its ids have only been retired
            self._require_same_version(instance)
        for text, ids in successors.items():
            if len(ids) > 1:
                raise InputError(
                    f"{instance.id} was edited to {text}, which has since been split into "
                    f"{' and '.join(ids)}; write the right one"
                )
        return (
            instance if meant.keys() == of_senses else instance._replace(edited_homonyms=(*meant,))
        )

    def _live(self, text: str, instance: Instance) -> list[str]:
        id = self._own_ids.parse(text)
        live = self._own_ids.live(id) if id else []
        candidates = [
            *self._lexicon.homonyms(instance.entry),
            *gold_homonyms(instance, self._lexicon),
        ]
        if not (live and set(live) <= set(candidates)):
            raise InputError(
                f"{text} is no homonym of {instance.entry}, which {instance.id} is a use of; "
                f"write {' or '.join(dict.fromkeys(candidates))}"
            )
        return live

    def _require_same_version(self, instance: Instance) -> None:
        """Without the Parquet file, a sense that a later version moved looks like an edit."""
        if self._partition != self._lexicon.identity["partition"]:
            raise InputError(
                f"the homonym of {instance.id} is not that of its senses, and without "
                f"{self._files.table.name} an edit cannot be told from a change to the inventory; "
                f"restore that file, or remove {self._files.gold.name} to go by the senses"
            )

    @cached_property
    def _partition(self) -> str | None:
        data = self._files.data
        return xml_files.opening(data).root.get("partition") if data.is_file() else None

    @cached_property
    def _unedited(self) -> dict[str, set[str]] | None:
        """The homonyms that `remap` derived from each instance's senses; None if that is lost."""
        columns = ["instance_id", "gold_homonyms"]
        try:
            table = pq.read_table(self._files.table, columns=columns)
            edited = set(json.loads(table.schema.metadata[METADATA_KEY]).get(EDITED_KEY, ()))
        except (OSError, pa.ArrowException, KeyError, TypeError, ValueError):
            return None
        return {id: set(homonyms) for id, homonyms in rows(table, columns) if id not in edited}
