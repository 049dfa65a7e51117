"""What changed from one release to the next."""

from typing import Any

import pyarrow as pa

from hwsd_builders.audit.comparison import changed_entries, partition_of
from hwsd_builders.ids.succession import succession
from hwsd_resource._io.display import markdown_text
from hwsd_resource.store.parquet import metadata_of
from hwsd_resource.store.traversal import rows


def diff(old: pa.Table, new: pa.Table) -> dict[str, Any]:
    before, after = metadata_of(old), metadata_of(new)
    changes: dict[str, list[Any]] = {"splits": [], "merges": [], "moved": [], "renumbered": []}
    for _, old_groups, new_groups in changed_entries(partition_of(old), partition_of(new)):
        kept = succession(old_groups, new_groups.values()).kept
        new_id = {key: name for name, keys in new_groups.items() for key in keys}
        successors: set[str] = set()
        for name, keys in sorted(old_groups.items()):
            targets = sorted({new_id[key] for key in keys})
            if name in kept:
                if (heir := new_id[min(kept[name])]) != name:
                    changes["renumbered"].append({"from": name, "to": heir})
                changes["moved"] += [
                    {"sense_key": key, "from": name, "to": new_id[key]}
                    for key in sorted(keys - kept[name])
                ]
                continue
            if len(targets) > 1:
                changes["splits"].append({"from": name, "to": targets})
            successors.update(targets)
        for target in sorted(successors):
            sources = sorted(n for n, keys in old_groups.items() if keys & new_groups[target])
            if len(sources) > 1:
                changes["merges"].append({"from": sources, "to": target})

    old_labels, new_labels = (dict(rows(table, ["homonym_id", "label"])) for table in (old, new))
    return {
        "old": {"name": before.name, "version": before.version},
        "new": {"name": after.name, "version": after.version},
        **changes,
        "retired": [
            {"id": name, **record}
            for name, record in sorted(after.retired.items())
            if name not in before.retired
        ],
        "relabelled": [
            {"id": name, "from": label, "to": new_labels[name]}
            for name, label in old_labels.items()
            if new_labels.get(name, label) != label
        ],
    }


def as_markdown(changes: dict[str, Any]) -> str:
    def ids(names: str | list[str]) -> str:
        return ", ".join(f"`{name}`" for name in ([names] if isinstance(names, str) else names))

    def arrow(change: dict[str, Any]) -> str:
        return f"{ids(change['from'])} -> {ids(change['to'])}"

    sections = {
        "Splits": [arrow(change) for change in changes["splits"]],
        "Merges": [arrow(change) for change in changes["merges"]],
        "Moved senses": [f"{ids(c['sense_key'])}: {arrow(c)}" for c in changes["moved"]],
        "Renumbered": [arrow(change) for change in changes["renumbered"]],
        "Retired ids": [
            f"{ids(c['id'])} ({c['reason']}), succeeded by {ids(c['successors'])}"
            for c in changes["retired"]
        ],
        "New labels": [
            f"{ids(c['id'])}: {markdown_text(c['from'])} -> {markdown_text(c['to'])}"
            for c in changes["relabelled"]
        ],
    }
    parts = [
        f"### {title}\n\n" + "\n".join(f"- {line}" for line in lines)
        for title, lines in sections.items()
        if lines
    ]
    old, new = (f"{changes[side]['name']} {changes[side]['version']}" for side in ("old", "new"))
    return "\n\n".join([f"## From {old} to {new}", *(parts or ["No homonym changed."])])
