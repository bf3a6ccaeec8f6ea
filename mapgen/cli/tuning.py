"""A setting of the whole process that makes a command quicker. A library must leave it alone."""

import gc

import click


def tune_for_one_build() -> None:
    """A build makes many objects and little garbage. `tests.benchmarks.tuning` has the gain."""
    gc.disable()
    context = click.get_current_context()
    context.call_on_close(gc.enable)
    context.call_on_close(gc.freeze)  # runs first, or the collection would come at exit instead
