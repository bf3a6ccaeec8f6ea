"""Settings of the whole process that make a command quicker. A library must leave them alone."""

import gc
import sys
from functools import partial

import click

_LARGE_BLOCK = 8 << 20


def tune_for_one_build() -> None:
    """A build makes many objects and little garbage. `tests.benchmarks.tuning` has the gain."""
    # Until it has freed a large block, glibc gets each array of over 128 KB from the system anew.
    bytes(_LARGE_BLOCK)
    context = click.get_current_context()
    # The thread that encodes pictures waits this long for Python's lock after every block.
    context.call_on_close(partial(sys.setswitchinterval, sys.getswitchinterval()))
    sys.setswitchinterval(0.0005)
    gc.disable()
    context.call_on_close(gc.enable)
    context.call_on_close(gc.freeze)  # runs first, or the collection would come at exit instead


def tune_for_the_studio() -> None:
    """Each edit makes a scene of many thousand objects, which would set off a full collection."""
    gc.freeze()
    gc.set_threshold(20_000, 5, 5)
