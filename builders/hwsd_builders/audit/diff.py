"""What changed from one release to the next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import pyarrow as pa

from hwsd_builders.annotations.settings import TERMS
from hwsd_builders.audit.partitions import Regrouping, regroupings, skips_a_release
from hwsd_builders.ids.kinds import ID_KINDS, IdKind
from hwsd_builders.ids.ledger import Retirement
from hwsd_resource._io.display import markdown_text
from hwsd_resource._io.reports import Report
from hwsd_resource.inventory import live_successors
from hwsd_resource.store.columns import COLUMNS
from hwsd_resource.store.metadata import Metadata
from hwsd_resource.store.parquet import metadata_of
from hwsd_resource.store.traversal import rows

_ID_COLUMNS = [kind.column for kind in ID_KINDS]


class Change(NamedTuple):
    """What something was and is. ``about`` says what, such as a sense key, as the JSON has it."""

    before: Any
    after: Any
    about: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Diff(Report):
    """The changes between two inventories. It prints as Markdown for a changelog."""

    old: Metadata
    new: Metadata
    splits: list[Change] = field(default_factory=list)
    merges: list[Change] = field(default_factory=list)
    moved: list[Change] = field(default_factory=list)
    renumbered: list[Change] = field(default_factory=list)
    retired: dict[str, Retirement] = field(default_factory=dict)
    relabelled: list[Change] = field(default_factory=list)
    redescribed: list[Change] = field(default_factory=list)  # in any other column, such as kind
    settings: list[Change] = field(default_factory=list)
    columns: list[Change] = field(default_factory=list)  # that were empty, or have become so

    def as_json(self) -> Any:
        """Each inventory's name and version, and each list of changes by its field's name."""
        lists = {
            name: [{**dict(c.about), "from": c.before, "to": c.after} for c in changes]
            for name, changes in vars(self).items()
            if isinstance(changes, list)
        }
        return {
            "old": {"name": self.old.name, "version": self.old.version},
            "new": {"name": self.new.name, "version": self.new.version},
            **lists,
            "retired": [{"id": name, **record._asdict()} for name, record in self.retired.items()],
        }

    def __str__(self) -> str:
        sections = {
            "Splits": map(_id_line, self.splits),
            "Merges": map(_id_line, self.merges),
            "Moved senses": map(_id_line, self.moved),
            "Renumbered": map(_id_line, self.renumbered),
            "Retired ids": (
                f"`{name}` ({record.reason}), succeeded by {_code(record.successors)}"
                for name, record in self.retired.items()
            ),
            "New labels": map(_text_line, self.relabelled),
            "New descriptions": map(_text_line, self.redescribed),
            "Settings": map(_text_line, self.settings),
            "Columns": map(_text_line, self.columns),
        }
        bullets = {title: [f"- {line}" for line in lines] for title, lines in sections.items()}
        parts = [f"### {title}\n\n" + "\n".join(lines) for title, lines in bullets.items() if lines]
        heading = (
            f"## From {self.old.name} {self.old.version} to {self.new.name} {self.new.version}"
        )
        return "\n\n".join([heading, *(parts or ["No homonym changed."])])


def diff(old: pa.Table, new: pa.Table, kinds: Sequence[IdKind] = ID_KINDS) -> Diff:
    """The changes from one inventory's table to another's, on the senses that both have."""
    before, after = metadata_of(old), metadata_of(new)
    changes = Diff(before, after)
    several_steps = skips_a_release(old, new)
    for kind in kinds:
        for regrouping in regroupings(old, new, kind):
            _add_regrouping(changes, regrouping, several_steps)
        for column, name, was, now in _new_descriptions(old, new, kind):
            if column in ("label", "family_label"):
                changes.relabelled.append(Change(was, now, (("id", name),)))
            else:
                changes.redescribed.append(Change(was, now, (("id", name), ("column", column))))
    for name in sorted(after.retired.keys() - before.retired.keys()):
        changes.retired[name] = Retirement(**after.retired[name])
    for name in (*TERMS, "edition"):
        if (was := getattr(before, name)) != (now := getattr(after, name)):
            changes.settings.append(Change(was, now, (("setting", name),)))
    for name in COLUMNS:
        was, now = ("filled" if _is_filled(table, name) else "empty" for table in (old, new))
        if was != now:
            changes.columns.append(Change(was, now, (("column", name),)))
    return changes


def _add_regrouping(changes: Diff, regrouping: Regrouping, several_steps: bool) -> None:
    """Note the splits, merges, moves and new numbers in one scope."""
    new_id = {key: name for name, keys in regrouping.new.items() for key in keys}
    sources: dict[str, list[str]] = {}
    for name, keys in sorted(regrouping.old.items()):
        heirs = {new_id[key] for key in keys}
        if name in regrouping.kept:
            heir = new_id[min(regrouping.kept[name])]
            heirs = {heir}
            if heir != name:
                changes.renumbered.append(Change(name, heir))
        else:
            if several_steps:  # its other senses had moved away before it was retired
                heirs &= set(live_successors(name, changes.new.retired))
            if len(heirs) > 1:
                changes.splits.append(Change(name, sorted(heirs)))
            for heir in heirs:
                sources.setdefault(heir, []).append(name)
        changes.moved.extend(
            Change(name, new_id[key], (("sense_key", key),))
            for key in sorted(keys)
            if new_id[key] not in heirs
        )
    for heir, names in sorted(sources.items()):
        if len(names) > 1:
            changes.merges.append(Change(names, heir))


def _new_descriptions(
    old: pa.Table, new: pa.Table, kind: IdKind
) -> Iterator[tuple[str, str, object, object]]:
    """The column, the id and both values, wherever the annotators describe an id differently."""
    for name, column in COLUMNS.items():
        if column.scope != kind.noun or column.from_wordnet or name in _ID_COLUMNS:
            continue
        pair = [kind.column, name]
        if _is_filled(old, name) and not old.select(pair).equals(new.select(pair)):
            now = dict(rows(new, pair))
            for id, was in dict(rows(old, pair)).items():
                if id is not None and now.get(id, was) != was:
                    yield name, id, was, now[id]


def _is_filled(table: pa.Table, column: str) -> bool:
    return bool(table[column].null_count < len(table))


def _code(names: str | list[str]) -> str:
    return ", ".join(f"`{name}`" for name in ([names] if isinstance(names, str) else names))


def _subject(change: Change) -> str:
    return " ".join(_code(value) for _, value in change.about) + ": " if change.about else ""


def _id_line(change: Change) -> str:
    return f"{_subject(change)}{_code(change.before)} -> {_code(change.after)}"


def _text_line(change: Change) -> str:
    before, after = markdown_text(str(change.before)), markdown_text(str(change.after))
    return f"{_subject(change)}{before} -> {after}"
