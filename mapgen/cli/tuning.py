"""Settings of the whole process that make mapgen quicker. A library must leave these alone."""

import gc
import sys

import click

# The settings of glibc's `mallopt`.
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
_LARGEST_REUSED = 32 << 20  # in bytes: the most that glibc allows
_MOST_KEPT = 256 << 20
_SELDOM = (50_000, 3, 3)  # new objects between searches, and searches between deeper ones


def tune_for_one_build() -> None:
    _pause_collection()
    if sys.platform == "linux":
        _reuse_freed_memory()


def tune_for_serving() -> None:
    """The studio runs for hours, so it must still look for garbage, but need not as often."""
    gc.set_threshold(*_SELDOM)
    if sys.platform == "linux":
        _reuse_freed_memory()


def _pause_collection() -> None:
    """A build makes many objects and little garbage; looking for it takes a tenth of the time."""
    gc.disable()
    context = click.get_current_context()
    context.call_on_close(gc.enable)
    context.call_on_close(gc.freeze)  # runs first, or the search would come at exit instead


def _reuse_freed_memory() -> None:
    """glibc hands each freed picture back to the system, and fresh pages are slow to get."""
    import ctypes

    if mallopt := getattr(ctypes.CDLL(None), "mallopt", None):  # musl has none
        mallopt(_MMAP_THRESHOLD, _LARGEST_REUSED)
        mallopt(_TRIM_THRESHOLD, _MOST_KEPT)
        mallopt(_ARENA_MAX, 1)
