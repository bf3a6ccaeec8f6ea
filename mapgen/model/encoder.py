"""Encoding pictures on a second core, for which Pillow lets go of Python's lock."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager


class Encoder:
    """Writes pictures: at once, or within `aside` on another core while the stages go on."""

    def __init__(self) -> None:
        self._pool: ThreadPoolExecutor | None = None
        self._writing: Future[None] | None = None

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Every picture is whole at the end of this."""
        try:
            with ThreadPoolExecutor(1) as self._pool:
                yield
                self.wait()
        finally:
            self._pool = self._writing = None

    def write(self, save: Callable[[], None]) -> None:
        """`save` must use nothing that may still change."""
        self.wait()  # or pictures would pile up in memory
        if self._pool:
            self._writing = self._pool.submit(save)
        else:
            save()

    def wait(self) -> None:
        if self._writing:
            self._writing.result()
