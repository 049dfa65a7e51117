"""Builders, exports and evaluation import the resource, and never each other."""

import ast

import pytest

from conftest import ROOT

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
