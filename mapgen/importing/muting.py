"""Keeping a C library's prints out of the standard output, which `--json` needs for itself.

scipy's integer solver now and then prints a line of its own, whatever its options say.
"""

import ctypes
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_STDOUT = 1
_muting = threading.Lock()


@contextmanager
def muted_stdout() -> Iterator[None]:
    if sys.__stdout__ is None:  # as under pythonw
        yield
        return
    c_library = ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None)
    with _muting, Path(os.devnull).open("wb") as nowhere:
        sys.__stdout__.flush()
        kept = os.dup(_STDOUT)
        try:
            os.dup2(nowhere.fileno(), _STDOUT)
            yield
        finally:
            c_library.fflush(None)
            os.dup2(kept, _STDOUT)
            os.close(kept)
