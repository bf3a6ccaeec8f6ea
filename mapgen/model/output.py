"""Where export stages write and validate stages read."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

from mapgen.model.encoder import Encoder

T = TypeVar("T")

_FILE_NAME = re.compile(r"\w[\w.\- ]{0,100}(?<![. ])", re.ASCII)
_DEEPEST = 8
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)


def is_safe_file_name(name: str) -> bool:
    """It names a file directly inside a folder, on every system."""
    return bool(_FILE_NAME.fullmatch(name)) and not _WINDOWS_DEVICE.fullmatch(name)


@dataclass
class Output:
    """A temporary folder, which is published only when every validation has passed."""

    folder: Path
    verified: dict[str, str] = field(default_factory=dict)
    """What each validation measured, or why it was skipped: one line, by the stage's name."""
    new_borders: bool = False
    """The borders were drawn in this run, and do not come from a saved world."""
    _memo: dict[Hashable, Any] = field(default_factory=dict, repr=False)
    _making: "RLock" = field(default_factory=RLock, repr=False, compare=False)
    _encoder: "Encoder" = field(default_factory=Encoder, repr=False, compare=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return Output, (self.folder, self.verified, self.new_borders)  # a lock cannot be copied

    def path(self, name: str) -> Path:
        """A file's path. The folders before each / in its name are made."""
        parts = name.split("/")
        if len(parts) > _DEEPEST or not all(map(is_safe_file_name, parts)):
            raise ValueError(
                f"{name!r} is not a plain file name: use letters, digits and . _ -, "
                f"with / after each of up to {_DEEPEST - 1} folders"
            )
        path = self.folder.joinpath(*parts)
        if len(parts) > 1:
            path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def write(self, name: str, content: str | bytes) -> Path:
        """Write a file. Text becomes UTF-8, with the same line ends on every system."""
        path = self.path(name)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Share costly work, such as a painted picture, among the stages of one phase."""
        with self._making:
            if key not in self._memo:
                self._memo[key] = make()
            made: T = self._memo[key]
            return made

    def _latest(self, shelf: str, key: Hashable, make: Callable[[], T]) -> T:
        with self._making:
            kept: dict[Hashable, T] = self.once(shelf, dict)
            if key not in kept:
                kept.clear()
                kept[key] = make()
            return kept[key]

    def forget(self) -> None:
        self._memo.clear()
