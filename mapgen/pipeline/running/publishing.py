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
from pathlib import Path

from filelock import FileLock

from mapgen.documents.writing import rename
from mapgen.errors import InputError

MANIFEST = ".mapgen.json"
"""Lists the files that mapgen wrote into a folder, with their digests."""

HAND_EDIT_ADVICE = (
    "an export does not keep such edits. 'mapgen import FILE.map --out FOLDER' makes a world that "
    "does. Or put defenders and sites in the preset's 'scenario:' or in world.json"
)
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


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digests_of(folder: Path) -> dict[str, str]:
    """Of every file in a folder and its subfolders, by its name with / after each folder."""
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    names = [path.relative_to(folder).as_posix() for path in files]
    with ThreadPoolExecutor(2) as pool:
        return dict(zip(names, pool.map(_digest, files), strict=True))


def _recorded(folder: Path) -> dict[str, str]:
    try:
        files = json.loads((folder / MANIFEST).read_bytes())["files"]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return {}
    return files if isinstance(files, dict) else {}


def edited_maps(folder: Path) -> list[Path]:
    """The .map files that have changed since mapgen wrote them there."""
    recorded = _recorded(folder)
    paths = (path for path in sorted(folder.glob("*.map")) if path.name in recorded)
    with contextlib.suppress(OSError):
        return [path for path in paths if _digest(path) != recorded[path.name]]
    return []


def publish(staged: Path, target: Path, force: bool = False, source: Path | None = None) -> None:
    """Move `staged` to `target`, keeping whatever else the user has put there.

    A file that mapgen did not write, or that changed since, is replaced only with `force`, or
    if it is the `source` from which the new files were made.
    """
    digests = digests_of(staged)
    target, listed = target.resolve(), dict(digests)
    with _lock():
        _restore(target)
        at_home = source and source.resolve().parent == target and source.name in digests
        if source and at_home and _digest(source) != _recorded(target).get(source.name):
            listed[source.name] = "edited by hand"  # so that a new build still does not replace it
        (staged / MANIFEST).write_bytes(json.dumps({"files": listed}, indent=1).encode() + b"\n")
        if not target.exists():
            rename(staged, target)
        elif target.is_dir():
            _keep_users_files(staged, target, digests, force, source)
            _replace(staged, target)
        else:
            raise InputError(f"{target} is a file; move it away, or choose another name or --out")


def _lock() -> FileLock:
    """Held while a run moves folders. The system frees it on a kill."""
    # Not beside the maps, where it would be litter. Only Windows gives each user a temp folder.
    name = "mapgen.lock" if sys.platform == "win32" else f"mapgen-{os.getuid()}.lock"
    return FileLock(Path(tempfile.gettempdir(), name))


def _keep_users_files(
    staged: Path, target: Path, digests: dict[str, str], force: bool, source: Path | None
) -> None:
    recorded = _recorded(target)
    precious = []
    for path in _entries(target, target, [*recorded, *digests]):
        name = path.relative_to(target).as_posix()
        digest = _digest(path) if path.is_file() and not path.is_symlink() else "no plain file"
        if name == MANIFEST or digest in (recorded.get(name), digests.get(name)):
            continue
        blocked = any((staged / folder).is_file() for folder in Path(name).parents)
        if not blocked and not (staged / name).exists():
            (staged / name).parent.mkdir(parents=True, exist_ok=True)
            _copy(path, staged / name)
        elif not force and not (source and path.resolve() == source.resolve()):
            why = "changed since it was written" if name in recorded else "not mapgen's"
            precious.append(f"{name} ({why})")
    if precious:
        advice = f". A .map was edited by hand: {HAND_EDIT_ADVICE}" if edited_maps(target) else ""
        raise InputError(
            f"nothing was written, since that would replace {', '.join(precious)} in {target}. "
            f"Choose another name or folder, or use --force{advice}"
        )


def _entries(folder: Path, top: Path, own: list[str]) -> Iterator[Path]:
    """What a folder holds. A subfolder is looked into only if mapgen writes there too."""
    for path in sorted(folder.iterdir()):
        inside = path.relative_to(top).as_posix() + "/"
        if path.is_dir() and not path.is_symlink() and any(n.startswith(inside) for n in own):
            yield from _entries(path, top, own)
        else:
            yield path


def _copy(source: Path, destination: Path) -> None:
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
