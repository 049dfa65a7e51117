"""Run the examples of the README and the docs, in order, with an installed package."""

import os
import re
import shutil
import subprocess

import openpyxl

from conftest import DATA, ROOT, TEAM
from small_corpora import own_corpora
from small_models import random_model

PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in (ROOT / "docs").glob("*.md"))]
_NEEDS_MODELS = re.compile(
    r"isambiguat|hwsd tag|--gpu|--cpu|hwsd-build (train|predict)|transformers"
)
_NEEDS_DATA = re.compile(r"semcor|ALL|--quick|\.pkl|AutoModel")
# By a text that they hold: the blocks that are not run here, and why.
ELSEWHERE = {
    "scripts/test": "it installs and tests, as this does",
    "cp release/inventory.parquet": "it changes the checkout",
    "import datasets": "test_ecosystem.py",
    "COPY (": "test_ecosystem.py",
    "oewn:2025+": "test_real_editions.py",
    "import wn": "test_ecosystem.py",
    "virtuoso.ini": "test_servers.py",
    "import ray": "test_disambiguator.py",
    "import SparkSession": "it needs Java and Spark",
}
# The documented arguments are all parsed. Those added after them make the job small.
_SCALED_DOWN = r"""
hwsd-build() {
  local given=() small=() argument previous=
  for argument; do
    [ "$previous" = --model ] && [ ! -d "$argument" ] && argument=small-model
    given+=("${argument/--gpu/--cpu}") previous=$argument
  done
  case "$*" in
    train*) small=(--model small-model --train a.data.xml --dev b.data.xml --epochs 1) ;;
    glue*) small=(--data "$DATA/glue" --max-instances 32) ;;
    validate*trained*) small=(--data few --test b.data.xml) ;;
    validate*--[gc]pu*) small=(--data "$DATA/corpora" --only systems) ;;
    predict*ALL\ * | score\ ALL\ *) small=(--data few) ;;
    remap* | split* | predict* | score*) small=(--data "$DATA/corpora") ;;
  esac
  $LAUNCHER "$(type -P hwsd-build)" "${given[@]}" "${small[@]}"
}
accelerate() { LAUNCHER="command accelerate $1 --cpu $2" "${@:3}"; }
"""


def blocks(page):
    found = re.findall(r"^```(\w+)\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)
    found = [block for block in found if block[0] != "text"]
    found = [block for block in found if DATA or not _NEEDS_DATA.search(block[1])]
    return [(kind, code) for kind, code in found if not any(text in code for text in ELSEWHERE)]


def needs_models(code):
    return bool(_NEEDS_MODELS.search(code))


class Reader:
    """Someone who follows the manual in one folder, and does by hand what it leaves to them."""

    def __init__(self, environment, folder):
        self.folder = folder
        self.variables = {
            **os.environ,
            "PATH": f"{environment / 'bin'}{os.pathsep}{os.defpath}",
            "HWSD_CACHE": str(folder / "cache"),
            "DATA": str(DATA),
            "LAUNCHER": "",
            "PYTHONPATH": "",
        }
        own_corpora(folder)
        random_model("bert", folder / "small-model", layers=1)
        (folder / "few" / "ALL").mkdir(parents=True)
        for suffix in ("data.xml", "gold.key.txt"):
            (folder / f"few/ALL/ALL.{suffix}").symlink_to(folder / f"b.{suffix}")
        if DATA:
            (folder / "few/semcor.zip").symlink_to(DATA / "corpora/semcor.zip")
            (folder / "wn_homonyms.pkl").symlink_to(DATA / "reference/wn_homonyms.sample.pkl")
        (folder / "book.txt").write_text("She sat on the bank.")
        (folder / "texts.jsonl").write_text('{"id": 1, "text": "The ship listed."}')

    def run(self, kind, code):
        if "--annotations mine --out next" in code:
            self._correct_mother()
        if "--annotations team" in code:
            for name in ("dictionary.tsv", "inventory.toml"):
                (self.folder / "team" / name).write_bytes((TEAM / name).read_bytes())
        if "Catalogue.open" in code:
            code = code.replace("data=None", f"data=Path({str(DATA / 'corpora')!r})")
            answers = DATA / "corpora/predictions/ewiser.ALL_NEW.key.txt"
            shutil.copyfile(answers, self.folder / "answers.txt")
        (self.folder / "example.txt").write_text(code, "utf-8")
        python = ["python", "-m", "doctest"] if code.startswith(">>>") else ["python"]
        command = {"python": [*python, "example.txt"], "sh": ["bash", "-ec", _SCALED_DOWN + code]}
        return subprocess.run(
            command[kind], cwd=self.folder, env=self.variables, capture_output=True, text=True
        )

    def _correct_mother(self):
        book = openpyxl.load_workbook(path := self.folder / "mine/corrections.mother.xlsx")
        (row,) = (row for row in book.active.rows if row[0].value == "mother%1:27:00::")
        cells = dict(zip((cell.value for cell in book.active[1]), row, strict=True))
        for name, value in {"headword": 1, "author": "Ana", "reason": "a metaphor"}.items():
            cells[name].value = value
        book.save(path)
        settings = self.folder / "mine/inventory.toml"
        settings.write_text(settings.read_text().replace('version = "', 'version = "next-'))
