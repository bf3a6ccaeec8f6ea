"""Putting a finished folder in place of an earlier one, so that one of them is always whole."""

import contextlib
import errno
import hashlib
import json
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock

from mapgen.documents.writing import rename
from mapgen.errors import InputError

MANIFEST = ".mapgen.json"
"""Lists the files that mapgen wrote into a folder, with their digests."""

HAND_EDIT_ADVICE = (
    "an export does not keep such edits. 'mapgen import FILE.map --out FOLDER' makes a world that "
    "does. Or put defenders and sites in the preset's 'scenario:' or in world.json"
)
_NOT_OURS = "not mapgen's"
_STAGING, _IN_USE = ".mapgen-new", ".mapgen-lock"


@contextlib.contextmanager
def staging(target: Path) -> Iterator[Path]:
    """An empty folder beside `target`, removed afterwards. Disk errors become InputErrors."""
    # Beside what a link leads to, since no rename crosses from one disk to another.
    real = Path(os.path.realpath(target))
    folder = _staging_name(real)
    in_use = FileLock(folder.with_suffix(_IN_USE))
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        with _lock():
            _restore(real)
            _remove_abandoned(real.parent)
            _refuse_read_only(real)
            folder.mkdir()
            in_use.acquire()
        yield folder
    except Exception as error:
        cause = error if isinstance(error, OSError) else error.__cause__
        if not (isinstance(cause, OSError) and cause.errno and _concerns(cause, target, real)):
            raise
        raise InputError(
            f"cannot write {target}: {cause.strerror}. Whatever was there before is untouched"
        ) from error
    finally:
        in_use.release()
        _remove(folder)


def _staging_name(target: Path) -> Path:
    return target.with_name(f".{target.name}.{secrets.token_hex(6)}{_STAGING}")


def _remove(staged: Path) -> None:
    shutil.rmtree(staged, ignore_errors=True)
    with contextlib.suppress(OSError):
        staged.with_suffix(_IN_USE).unlink()


def _refuse_read_only(target: Path) -> None:
    """Renaming needs only the parent to be writable, so it would replace a protected map."""
    # On Windows a folder's read-only flag protects nothing, and Explorer sets it by itself.
    if sys.platform != "win32" and target.is_dir():
        writable = os.access(target, os.W_OK) and target.stat().st_mode & 0o222
        if not writable:
            raise PermissionError(errno.EACCES, "the folder is read-only")


def _concerns(error: OSError, *targets: Path) -> bool:
    """False for a plugin's trouble with some other file."""
    if not isinstance(error.filename, str | Path):
        return True
    path = Path(error.filename)
    return any(path.is_relative_to(each.parent) or each.is_relative_to(path) for each in targets)


def _set_aside(target: Path) -> Path:
    return target.with_name(f".{target.name}.mapgen-old")


def _restore(target: Path) -> None:
    """Put back the earlier map, if a run was killed between its two renames."""
    if _set_aside(target).is_dir() and not target.exists():
        rename(_set_aside(target), target)


def _remove_abandoned(parent: Path) -> None:
    """A run holds a lock beside its folder, and the system frees that on a kill."""
    for leftover in [*parent.glob(f".*{_STAGING}"), *parent.glob(f".*{_IN_USE}")]:
        with contextlib.suppress(OSError):  # which a lock that is held raises too
            with FileLock(leftover.with_suffix(_IN_USE), blocking=False):
                pass
            _remove(leftover.with_suffix(_STAGING))


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digests_of(folder: Path) -> dict[str, str]:
    """Of every file in a folder and its subfolders, by its name with / after each folder."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    names = [path.relative_to(folder).as_posix() for path in files]
    with ThreadPoolExecutor(2) as pool:
        return dict(zip(names, pool.map(digest_of, files), strict=True))


def _manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        return manifest if isinstance(manifest["files"], dict) else {"files": {}}
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return {"files": {}}


def written_to(folder: Path) -> list[str]:
    """The names of the files that mapgen wrote there."""
    return list(_manifest(folder)["files"])


def edited_maps(folder: Path) -> list[Path]:
    """The .map files that have changed since mapgen wrote them there."""
    recorded = _manifest(folder)["files"]
    paths = (path for path in sorted(folder.glob("*.map")) if path.name in recorded)
    with contextlib.suppress(OSError):
        return [path for path in paths if digest_of(path) != recorded[path.name]]
    return []


@dataclass
class Replacement:
    """A staged folder that is about to take the place of `target`. Files are digests by name."""

    staged: Path
    target: Path
    new: dict[str, str]
    present: dict[str, str]
    """What `target` holds. A link, or a subfolder that is all the user's, is one entry."""
    recorded: dict[str, str]
    """What mapgen wrote to `target`."""
    recorded_map: str | None
    """The fingerprint of the map that it wrote there. Earlier releases recorded none."""
    manifest: dict[str, Any] = field(default_factory=dict)
    """The one to write."""

    def users_files(self) -> list[str]:
        """Those that the user added or changed."""
        return [
            name
            for name, digest in self.present.items()
            if digest not in (self.recorded.get(name), self.new.get(name))
        ]

    def is_taken(self, name: str) -> bool:
        """The new folder has no room for a file of this name."""
        parents = (self.staged / folder for folder in Path(name).parents)
        return (self.staged / name).exists() or any(each.is_file() for each in parents)

    def carry_over(self, name: str) -> None:
        copy(self.target / name, self.staged / name)
        if name in self.recorded:
            self.manifest["files"][name] = self.recorded[name]

    def refuse_replacing(self, names: list[str]) -> None:
        if not names:
            return
        reasons = (
            f"{name} ({'changed since it was written' if name in self.recorded else _NOT_OURS})"
            for name in names
        )
        edited = edited_maps(self.target)
        advice = f". A .map was edited by hand: {HAND_EDIT_ADVICE}" if edited else ""
        raise InputError(
            f"nothing was written, since that would replace {', '.join(reasons)} in {self.target}. "
            f"Choose another name or folder, or use --force{advice}"
        )


@contextlib.contextmanager
def replacing(staged: Path, target: Path) -> Iterator[Replacement]:
    """Move `staged` to `target` after the block, which may inspect both, or raise to refuse."""
    new, target = digests_of(staged), target.resolve()
    with _lock():
        _restore(target)
        if target.exists() and not target.is_dir():
            raise InputError(f"{target} is a file; move it away, or choose another name or --out")
        earlier = _manifest(target)
        present = _present(target, [*earlier["files"], *new]) if target.exists() else {}
        replacement = Replacement(
            staged, target, new, present, earlier["files"], earlier.get("map"), {"files": dict(new)}
        )
        yield replacement
        (staged / MANIFEST).write_bytes(json.dumps(replacement.manifest, indent=1).encode() + b"\n")
        if target.exists():
            _replace(staged, target)
        else:
            rename(staged, target)


def publish_pictures(staged: Path, target: Path, force: bool = False) -> None:
    """Replace a folder of pictures that can be made again. It never takes the place of a map."""
    with replacing(staged, target) as replacement:
        if any(not name.endswith(".png") for name in replacement.recorded):
            raise InputError(f"{target} holds a map. Choose another name or folder")
        taken = [name for name in replacement.users_files() if replacement.is_taken(name)]
        if not force:
            replacement.refuse_replacing(taken)
        for name in replacement.users_files():
            if name not in taken:
                replacement.carry_over(name)


def _lock() -> FileLock:
    """Held while a run moves folders. The system frees it on a kill."""
    # Not beside the maps, where users would see it. Only Windows gives each user a temp folder.
    name = "mapgen.lock" if sys.platform == "win32" else f"mapgen-{os.getuid()}.lock"
    return FileLock(Path(tempfile.gettempdir(), name))


def _present(folder: Path, own: list[str]) -> dict[str, str]:
    entries = {path.relative_to(folder).as_posix(): path for path in _entries(folder, folder, own)}
    return {
        name: digest_of(path) if path.is_file() and not path.is_symlink() else "no plain file"
        for name, path in entries.items()
        if name != MANIFEST
    }


def _entries(folder: Path, top: Path, own: list[str]) -> Iterator[Path]:
    """What a folder holds. A subfolder is looked into only if mapgen writes there too."""
    for path in sorted(folder.iterdir()):
        inside = path.relative_to(top).as_posix() + "/"
        if path.is_dir() and not path.is_symlink() and any(n.startswith(inside) for n in own):
            yield from _entries(path, top, own)
        else:
            yield path


def copy(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir() and not source.is_symlink():
        shutil.copytree(source, destination, symlinks=True)
    else:
        shutil.copy2(source, destination, follow_symlinks=False)


def _replace(staged: Path, target: Path) -> None:
    # No system renames over a folder. A kill between these two renames is undone by `_restore`.
    aside = _set_aside(target)
    shutil.rmtree(aside, ignore_errors=True)
    try:
        rename(target, aside)
        rename(staged, target)
    finally:
        _restore(target)
    with contextlib.suppress(OSError):
        rename(aside, staged)  # which `staging` removes or, after a kill, the next run
