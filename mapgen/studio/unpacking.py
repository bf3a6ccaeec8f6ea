"""The files of one map, from what a page sent: some files, a zip, or both.

No name is used as a path before it is known to be a plain file's.
"""

import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import Annotated, NamedTuple

from pydantic import Field

from mapgen.documents.text import MEGABYTE
from mapgen.dominions.imported.other_files import can_be_kept
from mapgen.dominions.imported.pictures import SUFFIXES
from mapgen.dominions.limits import MAX_MAP_BYTES
from mapgen.errors import InputError
from mapgen.model.stage import Options
from mapgen.pipeline.worldfile.writer import WORLD_FILE
from mapgen.studio.web import TooLarge

MAX_BYTES, MAX_UNPACKED_BYTES, MAX_FILES = 256 * MEGABYTE, 512 * MEGABYTE, 500

_WANTED = (".map", ".json", *SUFFIXES)
_PLAIN_NAME = re.compile(
    r'(?!(con|prn|aux|nul|com\d|lpt\d) *\.)[^\x00-\x1f\ud800-\udfff/\\:*?"<>|]{1,120}',
    re.IGNORECASE,
)
_LEADS_OUT = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")
_LOWER_PLANE = re.compile(r"(.+)_plane[2-8](\.map)", re.IGNORECASE)
_ENTRY_MARK = re.compile(b"PK\x01\x02")


class Sent(Options):
    name: str
    bytes: int = Field(ge=0)


class Manifest(Options):
    """The first line of a request. The files' contents follow it, one after the other."""

    files: Annotated[list[Sent], Field(min_length=1)]
    choice: str | None = None
    """Which of several maps is meant."""


class _Member(NamedTuple):
    path: PurePosixPath
    size: int
    content: Callable[[], bytes | memoryview]


class _AsFile(io.RawIOBase):
    """A BytesIO would copy its part of the request, which may be hundreds of megabytes."""

    def __init__(self, content: memoryview) -> None:
        self._content, self._at = content, 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._at = max((0, self._at, len(self._content))[whence] + offset, 0)
        return self._at

    def read(self, size: int = -1) -> bytes:
        part = self._content[self._at :][: None if size < 0 else size]
        self._at += len(part)
        return bytes(part)


class Bundle:
    def __init__(self, files: list[Sent], contents: memoryview) -> None:
        if len(files) > MAX_FILES:
            raise _too_many()
        if sum(each.bytes for each in files) != len(contents):
            raise InputError("The files did not arrive whole. Try again.")
        members = []
        for each in files:
            members += _members(each.name, contents[: each.bytes])
            contents = contents[each.bytes :]
            if len(members) > MAX_FILES:
                raise _too_many()
        if sum(each.size for each in members) > MAX_UNPACKED_BYTES:
            raise TooLarge(f"Unpacked, that is over the limit of {MAX_UNPACKED_BYTES >> 20} MB.")
        self._members = list(filter(_is_wanted, members))

    def maps(self) -> list[str]:
        """The first planes' .map files, or without any the saved worlds."""
        paths = [str(each.path) for each in self._members]
        folded = {path.casefold() for path in paths}
        firsts = [
            path
            for path in paths
            if path.lower().endswith(".map")
            if not (
                (lower := _LOWER_PLANE.fullmatch(path))
                and "".join(lower.groups()).casefold() in folded
            )
        ]
        worlds = [path for path in paths if path.lower().endswith(".json")]
        saved = [path for path in worlds if PurePosixPath(path).name == WORLD_FILE]
        if not (found := [*firsts, *(saved if firsts else saved or worlds)]):
            raise InputError(f"There is no .map file and no {WORLD_FILE} in that.")
        return sorted(set(found))

    def unpack(self, chosen: str, folder: Path) -> Path:
        """Write one of `maps`, and the files that lie beside it. Returns its own path."""
        wanted = PurePosixPath(chosen)
        _write([each for each in self._members if each.path.parent == wanted.parent], folder)
        return folder / wanted.name

    def unpack_all(self, folder: Path) -> None:
        """Side by side, in whichever folders they were."""
        _write(self._members, folder)


def _write(members: list[_Member], folder: Path) -> None:
    names = Counter(each.path.name.casefold() for each in members)
    for path, size, content in members:
        if not _PLAIN_NAME.fullmatch(path.name):
            raise InputError(f"No file can be called {path.name[:130]!r}. Rename it.")
        if names[path.name.casefold()] > 1:
            raise InputError(f"There are two files called {path.name}.")
        if path.suffix.lower() == ".map" and size > MAX_MAP_BYTES:
            raise TooLarge(f"{path.name} is larger than the limit of {MAX_MAP_BYTES >> 20} MB.")
        (folder / path.name).write_bytes(content())


def _too_many() -> TooLarge:
    return TooLarge(f"That is over the limit of {MAX_FILES} files.")


def _is_wanted(member: _Member) -> bool:
    name = member.path.name
    if name.startswith("._"):  # a Mac packs such a hidden file beside each real one
        return False
    is_document = can_be_kept(name) and bool(_PLAIN_NAME.fullmatch(name))
    return is_document or member.path.suffix.lower() in _WANTED


def _members(name: str, content: memoryview) -> list[_Member]:
    if bytes(content[:2]) != b"PK" and not name.lower().endswith(".zip"):
        return [_Member(_path(name), len(content), lambda: content)]
    # Before the list of entries is read, which can take minutes.
    if any(islice(_ENTRY_MARK.finditer(content), MAX_FILES, None)):
        raise _too_many()
    with _as_zip(name):
        archive = zipfile.ZipFile(_AsFile(content))
    return [
        _Member(_path(entry.filename), entry.file_size, partial(_inflated, name, archive, entry))
        for entry in archive.infolist()
        if not entry.is_dir()
    ]


def _path(name: str) -> PurePosixPath:
    if _LEADS_OUT.search(forward := name.replace("\\", "/")):
        raise InputError(f"The name {name[:130]!r} leads out of the map's folder.")
    return PurePosixPath(forward)


def _inflated(name: str, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    # Other methods unpack past the size that an entry declares.
    if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{name} has a password or is packed in an unusual way. Unpack it first.")
    with _as_zip(name), archive.open(entry) as file:
        return file.read(entry.file_size + 1)


@contextmanager
def _as_zip(name: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise InputError(f"{name} is not a zip, or is damaged.") from error
