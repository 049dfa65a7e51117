"""The two groups of commands, and the one place that turns a user's mistake into a message."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from hwsd_resource import HwsdError, __version__

# A new command is a module in commands/ that defines ``command``, and its name here.
USER_COMMANDS = ("lookup", "list", "tag", "sparql", "browse")
BUILD_COMMANDS = (
    *("release", "validate"),
    *("init", "sheet", "agreement", "compare", "diff", "import"),
    *("remap", "split", "score", "train", "predict", "glue", "tagger", "snapshot"),
)
_MISTAKE, _INTERRUPTED, _BROKEN_PIPE = 2, 130, 141


class LazyGroup(click.Group):
    """A group that imports a command's module only when that command is asked for."""

    def __init__(self, name: str, help: str, commands: Sequence[str]) -> None:
        super().__init__(
            name,
            help=help,
            epilog=(
                f'For completion in bash: eval "$({_completion_variable(name)}=bash_source {name})"'
            ),
            context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
        )
        self._names = commands
        click.version_option(__version__, message="%(prog)s %(version)s")(self)

    def list_commands(self, ctx: click.Context) -> list[str]:
        """The commands' names, in the order of a user's work."""
        return list(self._names)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """The command of this name; None if the group has none."""
        if cmd_name not in self._names:
            return None
        module = import_module(f"hwsd_cli.commands.{cmd_name.replace('import', 'import_')}")
        command: click.Command = module.command
        return command

    def invoke(self, ctx: click.Context) -> None:
        """Run the command, and end with the exit status of whatever stopped it."""
        try:
            super().invoke(ctx)
            sys.stdout.flush()
        except BrokenPipeError:  # as under `| head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(_BROKEN_PIPE)
        except KeyboardInterrupt:
            ctx.exit(_INTERRUPTED)
        except (HwsdError, OSError, MemoryError) as error:
            click.echo(f"{self.name}: {_message(error)}", err=True)
            ctx.exit(_MISTAKE)

    def run(self, arguments: Sequence[str] | None = None) -> int:
        """Run these arguments, or else the process's, and return the exit status."""
        if isinstance(sys.stdout, io.TextIOWrapper):
            # Redirected output is UTF-8 on Windows too, and its line ends are written as given.
            encoding = None if sys.stdout.isatty() else "utf-8"
            sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace", newline="")
        given = list(sys.argv[1:] if arguments is None else arguments)
        try:
            self.main(given or ["--help"], self.name)
        except SystemExit as stop:
            return int(stop.code or 0)


def _completion_variable(program: str) -> str:
    return f"_{program.upper().replace('-', '_')}_COMPLETE"


def _message(error: Exception) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return "out of memory" if isinstance(error, MemoryError) else str(error)


hwsd = LazyGroup("hwsd", "Use the homonym inventory of WordNet.", USER_COMMANDS).run
hwsd_build = LazyGroup("hwsd-build", "Build and check homonym inventories.", BUILD_COMMANDS).run
