"""The standard corpora, downloaded on first use and checked by hash on every use."""

from pathlib import Path
from typing import NamedTuple

import pooch

from hwsd_resource import locations
from hwsd_resource.errors import InputError

_GITHUB = "https://raw.githubusercontent.com/"
_NLTK = f"{_GITHUB}nltk/nltk_data/gh-pages/packages/corpora/"
_MARU = (
    f"{_GITHUB}SapienzaNLP/wsd-hard-benchmark/74ff055519b3c426330df9974a6603a0e638a3db/"
    "wsd_hard_benchmark/ALLamended/"
)
_RAGANATO = (
    f"{_GITHUB}HSLCY/GlossBERT/64d282d5bae75064fc1a0b35fae8b250538411ec/Evaluation_Datasets/"
)


class Source(NamedTuple):
    """Where a corpus is published."""

    address: str  # of its folder
    hashes: dict[str, str]  # each file's SHA-256, by its path in a data folder; the main one first


SOURCES = {
    "semcor": Source(
        _NLTK,
        {"semcor.zip": "126fa2e829ab63edd5b3fd9de45ef1d60d6880e01e25abc55b5ac7918a824655"},
    ),
    "semeval2007": Source(
        f"{_RAGANATO}semeval2007/",
        {
            "semeval2007/semeval2007.data.xml": (
                "ff0cb1350acf7d0bf09f05b18c537870c8205f12daa2510099674a227c149f38"
            ),
            "semeval2007/semeval2007.gold.key.txt": (
                "06dce0b5892bb5c625ebfd8755d1a31a5a04df6882709aa29c1dcd44befb3b41"
            ),
        },
    ),
    "ALL": Source(
        f"{_RAGANATO}ALL/",
        {
            "ALL/ALL.data.xml": "27a9da01b6d4a1e4dc7c76d15148a38eaa56cc0df371cae4416d04e541b6fe36",
            "ALL/ALL.gold.key.txt": (
                "0bf2ffc38f572587c72b59ea928da676423b99b5a54bd1a83eb4848b517d3170"
            ),
        },
    ),
    "ALL_NEW": Source(
        _MARU,
        {
            "ALL_NEW/ALLamended.data.xml": (
                "7b91e0cccc6372b0482f63bf030321ed12688bc91a169d3ef81f73afcaad58b4"
            ),
            "ALL_NEW/ALLamended.gold.key.txt": (
                "c33cbc824dad5b5d5f0e2666ed308fe1a2ea05f5de7199d2f3c13f62f4a698ee"
            ),
        },
    ),
}


def locate_corpus(name: str, data: Path | None) -> Path:
    """The corpus's main file or folder: in the user's data folder, or else downloaded."""
    source = SOURCES[name]
    main = next(iter(source.hashes))
    if data is not None:
        for path in (data / main, data / name):
            if path.exists():
                return path
        raise InputError(f"{data} has no {main}; add it, or leave out --data to download it")

    folder = Path(locations.cache_folder(), "corpora")
    for file, digest in source.hashes.items():
        target = folder / file
        address = source.address + target.name
        try:
            pooch.retrieve(address, f"sha256:{digest}", target.name, target.parent)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or type(error).__name__
            reason = "its hash is wrong" if "hash" in str(error) else reason
            raise InputError(
                f"cannot download {address} ({reason}); put it at DIR/{file} and pass --data DIR"
            ) from error
    return folder / main
