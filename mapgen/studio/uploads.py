"""Files that a page has sent for its rolls. They go by their digests, never by a name or a path."""

import hashlib
import re
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import Field

from mapgen.documents.text import MEGABYTE
from mapgen.documents.writing import write_atomically
from mapgen.errors import InputError
from mapgen.model.stage import Options
from mapgen.studio.messages import renamed

T = TypeVar("T")

GEOJSON = ".geojson"
_ID = rf"[0-9a-f]{{32}}(\{GEOJSON})?"
MAX_KEPT_BYTES, MAX_KEPT_FILES = 512 * MEGABYTE, 200


class Upload(Options):
    id: Annotated[str, Field(pattern=f"^{_ID}$")]
    name: Annotated[str, Field(max_length=255)]
    """What messages call it."""


def upload_called(word: object, name: str) -> Upload | None:
    """None if the word is no upload's id."""
    is_id = isinstance(word, str) and re.fullmatch(_ID, word)
    return Upload(id=str(word), name=name) if is_id else None


class Uploads:
    """When there is no more room, those go that were used longest ago."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder.absolute() / "uploads", threading.Lock()

    def add(
        self, content: bytes, name: str, reader: Callable[[Path], T], suffix: str = ""
    ) -> tuple[Upload, T]:
        """Keep a file, if `reader` takes it."""
        upload = Upload(id=hashlib.sha256(content).hexdigest()[:32] + suffix, name=name[:255])
        path = self._folder / upload.id
        with self._lock:
            self._folder.mkdir(exist_ok=True)
            is_new = not path.exists()
            if is_new:
                write_atomically(path, content)
        try:
            found = self.read(upload, reader)
        except InputError:
            if is_new:
                path.unlink(missing_ok=True)
            raise
        self._make_room()
        return upload, found

    def path(self, upload: Upload) -> Path:
        path = self._folder / upload.id
        with self._lock:
            if not path.is_file():
                raise InputError(f"The studio no longer has {upload.name}. Add it again.")
            path.touch()
        return path

    def read(self, upload: Upload, reader: Callable[[Path], T]) -> T:
        path = self.path(upload)
        try:
            return reader(path)
        except InputError as error:
            without_folder = renamed(error, str(path), upload.name)
            raise renamed(without_folder, path.name, upload.name) from error

    def _make_room(self) -> None:
        with self._lock:
            files = {path: path.stat() for path in self._folder.iterdir()}
            newest_first, total = sorted(files, key=lambda path: -files[path].st_mtime_ns), 0
            for count, path in enumerate(newest_first, 1):
                total += files[path].st_size
                if total > MAX_KEPT_BYTES or count > MAX_KEPT_FILES:
                    path.unlink()
