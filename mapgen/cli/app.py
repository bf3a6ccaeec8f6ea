"""The `mapgen` command group, and the one place where errors become exit statuses."""

import errno
import os
import sys
import traceback
from importlib import import_module
from typing import Any

import click

from mapgen.cli.terminal import printable
from mapgen.errors import InputError, MapgenError

# Command name -> "module:function" in this package.
COMMANDS = {
    "build": "build:build",
    "export": "build:export",
    "reseat": "reseating:reseat",
    "check": "check:check",
    "import": "importing:import_map",
    "grid": "grid:grid",
    "studio": "studio:studio",
    "stages": "listings:stages",
    "presets": "listings:presets",
    "nations": "nations:nations",
    "schema": "listings:schema",
    "init": "starters:init",
    "new-plugin": "starters:new_plugin",
}
_OUT_OF_MEMORY = "out of memory; close other programs, or use a smaller picture or map"


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, function = COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(import_module(f"mapgen.cli.{module}"), function)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Exception as error:
            failure = InputError(_OUT_OF_MEMORY) if _is_out_of_memory(error) else error
            if not isinstance(failure, MapgenError):
                raise
            if ctx.meta.get("debug"):
                traceback.print_exc()
            click.echo(f"error: {printable(str(failure))}", err=True)
            ctx.exit(failure.exit_status)


def _is_out_of_memory(error: BaseException | None) -> bool:
    """Also where a stage's failure, or a library that could not be loaded, hides the cause."""
    if error is None:
        return False
    return (
        isinstance(error, MemoryError)
        or (isinstance(error, OSError) and error.errno == errno.ENOMEM)
        or (isinstance(error, ImportError) and "failed to map segment" in str(error))
        or _is_out_of_memory(error.__cause__)
    )


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mapgen")
def main() -> None:
    """Fair, illustrated province maps for Dominions 5 and 6, and a grid finder."""
    # Our matrices are tiny, and idle BLAS threads spin on the core that painting could use.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A Windows pipe has a legacy code page; a name it cannot hold must not end the run.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")
