"""Settings of the whole process that make a build quicker. A library must leave these alone."""

import gc
import sys
from functools import partial

import click

# The settings of glibc's `mallopt`.
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
_LARGEST_REUSED = 32 << 20  # in bytes: the most that glibc allows
_MOST_KEPT = 256 << 20
_LONGEST_WAIT = 0.0005  # in seconds


def tune_for_one_build() -> None:
    _pause_collection()
    _hand_over_sooner()
    if sys.platform == "linux":
        _reuse_freed_memory()


def _pause_collection() -> None:
    """A build makes many objects and little garbage; looking for it takes a tenth of the time."""
    gc.disable()
    context = click.get_current_context()
    context.call_on_close(gc.enable)
    context.call_on_close(gc.freeze)  # runs first, or the search would come at exit instead


def _hand_over_sooner() -> None:
    """The thread that encodes pictures must wait for Python after each block of them."""
    click.get_current_context().call_on_close(
        partial(sys.setswitchinterval, sys.getswitchinterval())
    )
    sys.setswitchinterval(_LONGEST_WAIT)


def _reuse_freed_memory() -> None:
    """glibc hands each freed picture back to the system, and fresh pages are slow to get."""
    import ctypes

    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):  # musl has none
        mallopt(_MMAP_THRESHOLD, _LARGEST_REUSED)
        mallopt(_TRIM_THRESHOLD, _MOST_KEPT)
        mallopt(_ARENA_MAX, 1)
