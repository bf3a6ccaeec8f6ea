"""Where export stages write and validate stages read."""

import os
import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar

T = TypeVar("T")

_FILE_NAME = re.compile(r"\w[\w.\- ]{0,100}(?<![. ])", re.ASCII)
_DEEPEST = 8
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)


class Encoder:
    """Writes pictures: at once, or within `aside` on another core while the stages go on.

    Pillow releases the GIL as it encodes.
    """

    def __init__(self) -> None:
        self._pool: ThreadPoolExecutor | None = None
        self._writing: list[Future[None]] = []

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Every picture is whole at the end of this."""
        try:
            with ThreadPoolExecutor(1) as self._pool:
                yield
                self.wait()
        finally:
            self._pool, self._writing = None, []

    def write(self, save: Callable[[], None]) -> None:
        """`save` must use nothing that may still change."""
        self.wait()  # or large pictures would pile up in memory
        self.queue(save)

    def queue(self, save: Callable[[], None]) -> None:
        """Like `write`, for a picture that is small enough to wait its turn in memory."""
        if self._pool:
            self._writing.append(self._pool.submit(save))
        else:
            save()

    def wait(self) -> None:
        while self._writing:
            self._writing.pop(0).result()


def is_safe_file_name(name: str) -> bool:
    """It names a file directly inside a folder, on every system."""
    return bool(_FILE_NAME.fullmatch(name)) and not _WINDOWS_DEVICE.fullmatch(name)


@dataclass
class GameFiles:
    """Which of the exported files one game loads, and where it looks for maps."""

    game: str
    maps_folder: Path
    inside: str
    """The subfolder of the output that becomes the map's folder in the game, or nothing."""
    patterns: list[str] = field(default_factory=list)
    extras: list[str] = field(default_factory=list)
    """Patterns of files that go with the map, and that no running game needs."""

    def needed_in(self, folder: Path) -> list[str]:
        return _matching(folder, self.patterns)

    def all_in(self, folder: Path) -> list[str]:
        return _matching(folder, self.patterns + self.extras)


def _matching(folder: Path, patterns: list[str]) -> list[str]:
    paths = (path for pattern in patterns for path in folder.glob(pattern) if path.is_file())
    return sorted({path.relative_to(folder).as_posix() for path in paths})


@dataclass
class Output:
    """A temporary folder, which is published only when every validation has passed."""

    folder: Path
    verified: dict[str, str] = field(default_factory=dict)
    """What each validation measured, or why it was skipped: one line, by the stage's name."""
    new_borders: bool = False
    """The borders were drawn in this run, and do not come from a saved world."""
    games: dict[str, GameFiles] = field(default_factory=dict)
    """What the stages have declared with `add_game_files`, by game."""
    _memo: dict[Hashable, Any] = field(default_factory=dict, repr=False)
    _lasting: dict[Hashable, Any] = field(default_factory=dict, repr=False)
    _making: "RLock" = field(default_factory=RLock, repr=False, compare=False)
    _encoder: "Encoder" = field(default_factory=Encoder, repr=False, compare=False)

    def __reduce__(self) -> tuple[Any, ...]:
        # A lock cannot be copied.
        return Output, (self.folder, self.verified, self.new_borders, self.games)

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

    def add_game_files(
        self,
        game: str,
        maps_folder: str | os.PathLike[str],
        patterns: Iterable[str],
        *,
        inside: str = "",
        needed: bool = True,
    ) -> None:
        """Declare files that --install copies to `maps_folder`/NAME, and that --zip packs.

        Args:
            game: A short name for the game. Calls with the same name add up.
            maps_folder: Where the game looks for maps. It need not exist.
            patterns: File names or glob patterns. They are matched once every stage has run.
            inside: The subfolder to which the patterns and the installed names are relative.
            needed: False for files that no running game depends on, such as a readme.
        """
        patterns = [patterns] if isinstance(patterns, str) else list(patterns)
        for name in (game, *(inside.split("/") if inside else ())):
            if not is_safe_file_name(name):
                raise ValueError(f"{name!r} is not a plain name: use letters, digits and . _ -")
        for pattern in patterns:
            if not pattern or Path(pattern).anchor or ".." in Path(pattern).parts:
                raise ValueError(f"the pattern {pattern!r} names nothing in the map's folder")
        folder = Path(maps_folder).expanduser()
        files = self.games.setdefault(game, GameFiles(game, folder, inside))
        if (files.maps_folder, files.inside) != (folder, inside):
            raise ValueError(f"the files of {game} already have another maps folder or 'inside'")
        (files.patterns if needed else files.extras).extend(patterns)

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
