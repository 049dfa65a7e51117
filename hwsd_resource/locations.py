"""Where the bundled data and the user's cache are. Strings, since pathlib is slow to import."""

import os

import hwsd_data

DATA = os.path.dirname(hwsd_data.__file__)
ANNOTATIONS = os.path.join(DATA, "annotations")
INVENTORY = os.path.join(DATA, "inventory.parquet")
INDEX = os.path.join(DATA, "inventory.index")
LICENCES = os.path.join(DATA, "licences")
TAGGER = os.path.join(DATA, "tagger", "tagger.safetensors")
SNAPSHOT = os.path.join(DATA, "wordnet")
INSTANCES = os.path.join(SNAPSHOT, "instances.parquet")
ILI_MAP = os.path.join(SNAPSHOT, "ili-map.bin")
LATER_KEYS = os.path.join(SNAPSHOT, "later-keys.tsv")


def cache_folder() -> str:
    """``$HWSD_CACHE``, or else this package's folder in the system's user cache."""
    if chosen := os.environ.get("HWSD_CACHE"):
        return chosen
    import platformdirs

    return platformdirs.user_cache_dir("hwsd-resource")
