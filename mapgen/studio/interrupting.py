"""Stopping another thread's work, as Ctrl+C stops the main thread's.

Stages and plugins do not look for a request to stop, and one search can run for a minute.
"""

import ctypes
import sys
import time
import traceback


def interrupt(thread_id: int, exception: type[BaseException]) -> None:
    """Raise `exception` in that thread, at its next line of Python."""
    while _is_importing(thread_id):  # a module that is left half loaded may never load again
        time.sleep(0.01)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(
        ctypes.c_ulong(thread_id), ctypes.py_object(exception)
    )


def _is_importing(thread_id: int) -> bool:
    frames = traceback.walk_stack(sys._current_frames()[thread_id])
    return any(frame.f_code.co_filename.startswith("<frozen importlib") for frame, _ in frames)
