"""The command line: arguments, progress and tables. Commands import the library late."""

from mapgen.cli.app import main

__all__ = ["main"]
