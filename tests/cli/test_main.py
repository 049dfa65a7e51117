import os
import shlex
import subprocess
import sys
from importlib import import_module

import pytest

from conftest import BIN
from hwsd_cli.main import BUILD_COMMANDS, USER_COMMANDS
from hwsd_resource import __version__

COMMANDS = [("hwsd", name) for name in USER_COMMANDS] + [("hwsd-build", n) for n in BUILD_COMMANDS]


@pytest.mark.parametrize("program", ["hwsd", "hwsd-build"])
def test_version(run, program):
    assert run(program, "--version").out == f"{program} {__version__}\n"


@pytest.mark.parametrize(("program", "name"), COMMANDS)
def test_the_examples_in_help_use_real_options(run, program, name):
    examples = run(program, name, "--help").out.partition("Examples:")[2].splitlines()
    own = [
        line.partition(f"{program} {name}")[2] for line in examples if f"{program} {name}" in line
    ]
    command = import_module(f"hwsd_cli.commands.{name.replace('import', 'import_')}").command
    known = {flag for option in command.params for flag in (*option.opts, *option.secondary_opts)}
    assert own
    assert {word for line in own for word in shlex.split(line) if word.startswith("--")} <= known


def test_help_imports_no_heavy_library():
    code = "from hwsd_cli.main import *; hwsd([]); hwsd_build([]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pyarrow", "pandas", "numpy", "torch", "pyoxigraph", "wn"} & set(loaded)


def test_shell_completion():
    words = {"_HWSD_BUILD_COMPLETE": "bash_complete", "COMP_CWORD": "2"}
    environment = {**os.environ, **words, "COMP_WORDS": "hwsd-build release --lo"}
    completed = subprocess.check_output([BIN / "hwsd-build"], env=environment, text=True)
    assert completed.split() == ["plain,--locked"]


@pytest.mark.parametrize(
    ("arguments", "named"), [(["nonsense"], "nonsense"), (["lookup", "a", "--pos", "DT"], "'DT'")]
)
def test_a_mistake_is_named_with_status_2(run, arguments, named):
    assert named in run("hwsd", *arguments, status=2).err


def test_redirected_output_is_utf8_whatever_the_systems_code_page():
    environment = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    output = subprocess.check_output([BIN / "hwsd", "lookup", "aardvark"], env=environment)
    assert "\N{HORIZONTAL ELLIPSIS}" in output.decode("utf-8")
