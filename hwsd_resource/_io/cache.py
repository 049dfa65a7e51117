"""Folders in the user's cache, which are made once and made again if they are cut short."""

import json
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from hwsd_resource import locations
from hwsd_resource._io.atomic import replacing_folder

_SIZES = "sizes.json"


def cached_folder(name: str, fill: Callable[[Path], None]) -> Path:
    """A folder in the user's cache, filled by the first process that finds it missing or cut."""
    folder = Path(locations.cache_folder(), name)
    if not _is_whole(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f".{folder.name}.filling")):
            if not _is_whole(folder):
                with replacing_folder(folder, lambda _: None) as draft:
                    fill(draft)
                    files = (path for path in draft.rglob("*") if path.is_file())
                    sizes = {str(path.relative_to(draft)): path.stat().st_size for path in files}
                    (draft / _SIZES).write_text(json.dumps(sizes))
    return folder


def _is_whole(folder: Path) -> bool:
    try:
        sizes = json.loads((folder / _SIZES).read_bytes())
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError):
        return False
