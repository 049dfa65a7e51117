"""The package as users install it, away from the checkout."""

import subprocess
import sys
import zipfile
from importlib.metadata import version

import pytest

from conftest import ROOT
from manual import DATA, PAGES, Reader, blocks, needs_models

GIT = f"git+{ROOT.as_uri()}".replace(":///", "://localhost/")  # older pip wants a host
UV = [sys.executable, "-m", "uv", "--quiet", "--system-certs"]

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """Built from the source distribution, so that a file which that lacks is missed here too."""
    out = tmp_path_factory.mktemp("dist")
    subprocess.run([*UV, "build", "--python", sys.executable, "--out-dir", out, ROOT], check=True)
    return next(out.glob("*.whl"))


def test_the_wheel_is_small_and_has_its_index(wheel):
    assert wheel.stat().st_size <= 50_000_000
    sizes = {m.filename: m.compress_size for m in zipfile.ZipFile(wheel).infolist()}
    assert sum(size for name, size in sizes.items() if "/tagger/" not in name) <= 30_000_000
    assert "hwsd_data/inventory.index" in zipfile.ZipFile(wheel).namelist()


def test_every_package_ships_its_types(wheel):
    names = zipfile.ZipFile(wheel).namelist()
    packages = {name.partition("/")[0] for name in names if name.endswith(".py")}
    assert {f"{package}/py.typed" for package in packages} <= set(names)


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    return folder


def link_dependencies(environment, wheel, extra=""):
    """What the wheel asks for, from uv's cache. pip would download and unpack gigabytes again."""
    torch = [f"torch=={version('torch').partition('+')[0]}"] if extra else []
    options = ["--python", environment / "bin" / "python", "--link-mode", "hardlink"]
    package = f"hwsd-resource{extra} @ {wheel.as_uri()}"
    subprocess.run([*UV, "pip", "install", *options, package, *torch], check=True)


def install(environment, source, extra=""):
    """The package itself is installed with pip, as the README says."""
    pip = [environment / "bin" / "pip", "--quiet"]
    subprocess.run([*pip, "uninstall", "--yes", "hwsd-resource"], check=True)
    package = f"hwsd-resource{extra} @ {source}"
    subprocess.run([*pip, "install", "--no-compile", package], check=True)


def follow(reader, pages, wanted):
    """Run these pages' examples, and count them."""
    examples = [block for page in pages for block in blocks(page) if wanted(block[1])]
    for kind, code in examples:
        result = reader.run(kind, code)
        assert result.returncode == 0, f"{code}\n{result.stdout}\n{result.stderr}"
    return len(examples)


def test_the_manual_without_the_models_extra(wheel, environment, tmp_path):
    reader = Reader(environment, tmp_path)
    link_dependencies(environment, wheel)
    for source in (GIT, wheel.as_uri()):
        install(environment, source)
        assert follow(reader, PAGES[:2], lambda code: not needs_models(code)) >= 2
        assert not (tmp_path / "cache").exists()
    assert follow(reader, PAGES[2:], lambda code: not needs_models(code)) >= 6
    for kind, code in (block for page in PAGES for block in blocks(page)):
        if needs_models(code) and not code.startswith(("accelerate", "from transformers")):
            result = reader.run(kind, code)
            assert 'pip install ".[models]"' in result.stdout + result.stderr, code


def test_the_manual_with_the_models_extra(wheel, environment, tmp_path):
    reader = Reader(environment, tmp_path)
    link_dependencies(environment, wheel, "[models]")
    install(environment, wheel.as_uri(), "[models]")
    assert follow(reader, PAGES[:1], needs_models) >= 1
    install(environment, GIT, "[models]")
    assert follow(reader, PAGES, needs_models) >= (8 if DATA else 4)
