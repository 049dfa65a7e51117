"""The package as users install it, away from the checkout."""

import ast
import os
import subprocess
import sys
import zipfile

import pytest

from conftest import ROOT


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    out = tmp_path_factory.mktemp("dist")
    subprocess.run([sys.executable, "-m", "build", "--outdir", out, ROOT], check=True)  # by sdist
    return next(out.glob("*.whl"))


def test_the_wheel_is_small_and_has_its_index(wheel):
    assert wheel.stat().st_size <= 50_000_000
    sizes = {m.filename: m.compress_size for m in zipfile.ZipFile(wheel).infolist()}
    assert sum(size for name, size in sizes.items() if "/tagger/" not in name) <= 30_000_000
    assert "hwsd_data/inventory.index" in zipfile.ZipFile(wheel).namelist()


def test_installed_from_a_wheel_and_from_git(wheel, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    environment = {**os.environ, "HWSD_CACHE": str(tmp_path / "cache")}

    def call(name, *arguments):
        command = [tmp_path / "env" / "bin" / name, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    for source in (wheel, f"git+{ROOT.as_uri()}"):
        call("pip", "uninstall", "--quiet", "--yes", "hwsd-resource")
        call("pip", "install", "--quiet", "--no-compile", source)
        code = "from hwsd_resource import get_homonyms; print(get_homonyms('bank'))"
        assert "bank.n.h.02" in call("python", "-c", code)
        assert "206,941" in call("hwsd-build", "release")
        assert not (tmp_path / "cache").exists()


LAYERS = {
    "hwsd_resource": {"hwsd_data"},
    "builders/hwsd_builders": {"hwsd_resource"},
    "exports/hwsd_exports": {"hwsd_resource"},
    "evaluation/hwsd_evaluation": {"hwsd_resource"},
}


@pytest.mark.parametrize("folder", LAYERS)
def test_only_the_commands_join_the_packages(folder):
    imported = set()
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.partition(".")[0])
    ours = {name for name in imported if name.startswith("hwsd_")}
    assert ours - {folder.rpartition("/")[2]} == LAYERS[folder]
