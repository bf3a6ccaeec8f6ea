"""Long work in the background, with progress that the page polls and a way to cancel."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from mapgen.errors import InputError
from mapgen.studio.cache import SharedCache
from mapgen.studio.interrupting import interrupt
from mapgen.studio.messages import error_view
from mapgen.studio.web import NotFound

_MOST_AT_ONCE = 4


class _Cancelled(BaseException):
    """Not an Exception, so that nothing on the way takes it for a failure."""


class Task:
    def __init__(self, title: str | None = None) -> None:
        """A task with a title changes the store, so a page that is reloaded follows it again."""
        self.id, self.title = secrets.token_hex(8), title
        self.total = 1
        """How often `begin` will be called."""
        self._begun, self._stage = 0, ""
        self._outcome: dict[str, Any] = {"state": "running"}
        self._is_cancelled = self._is_committed = False
        self._interruptible_thread: int | None = None
        self._deciding = threading.Lock()

    @property
    def is_wanted(self) -> bool:
        return self._outcome["state"] == "running" and not self._is_cancelled

    def begin(self, stage: str) -> None:
        """Note that a stage starts. A cancelled task ends here."""
        if self._is_cancelled:
            raise _Cancelled
        self._begun, self._stage = self._begun + 1, stage

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """Cancelling stops this block at once, so it must change nothing that others share."""
        with self._deciding:
            if self._is_cancelled:
                raise _Cancelled
            self._interruptible_thread = threading.get_ident()
        try:
            yield
        finally:
            with self._deciding:
                self._interruptible_thread = None

    def commit(self, stage: str) -> None:
        """Begin the stage that keeps the work. From here on it is too late to cancel."""
        with self._deciding:
            self.begin(stage)
            self._is_committed = True

    def cancel(self) -> dict[str, bool]:
        with self._deciding:
            self._is_cancelled = not self._is_committed
            if self._interruptible_thread:
                interrupt(self._interruptible_thread, _Cancelled)
                self._interruptible_thread = None
            return {"cancelled": self._is_cancelled}

    def run(self, work: Callable[["Task"], Any]) -> None:
        try:
            self._outcome = {"state": "done", "result": work(self)}
        except _Cancelled:
            self._outcome = {"state": "cancelled"}
        except Exception as error:
            self._outcome = {"state": "failed"} | error_view(error)

    def progress(self) -> dict[str, Any]:
        steps = {"step": min(self._begun, self.total), "total": self.total}
        return {"id": self.id, "title": self.title, "stage": self._stage, **steps, **self._outcome}


class Tasks:
    def __init__(self) -> None:
        self._tasks: SharedCache[Task] = SharedCache(32)

    def start(self, work: Callable[[Task], Any], title: str | None = None) -> dict[str, Any]:
        if sum(task.is_wanted for task in self._tasks.values()) >= _MOST_AT_ONCE:
            raise InputError("The studio is still busy with earlier work. Try again in a moment.")
        task = Task(title)
        self._tasks.put(task.id, task)
        # A daemon, so that Ctrl+C need not wait for a search to end.
        threading.Thread(target=task.run, args=[work], daemon=True).start()
        return task.progress()

    def unfinished(self) -> list[dict[str, Any]]:
        return [task.progress() for task in self._tasks.values() if task.title and task.is_wanted]

    def find(self, task_id: str) -> Task:
        if task := self._tasks.find(task_id):
            return task
        raise NotFound("The studio was restarted while it worked on that. Try again.")
