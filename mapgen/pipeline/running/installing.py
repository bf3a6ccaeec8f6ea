"""Handing a game its files, as the export stages declared them: in its maps folder, or as a zip."""

import shutil
import zipfile
from pathlib import Path, PurePosixPath

from mapgen.errors import InputError
from mapgen.model.output import GameFiles, Output
from mapgen.pipeline.running import publishing

_UNIX = 3
_LEFT_BY_FILE_BROWSERS = (".", "Thumbs.db", "desktop.ini")


class AlreadyInstalled(InputError):
    def __init__(self, target: Path) -> None:
        self.target = target
        super().__init__(self.advising("use --force"))

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        return AlreadyInstalled, (self.target,)  # --count raises it in another process

    def advising(self, how_to_replace: str) -> str:
        return (
            f"not installed: {self.target} holds another version of this map, which a running "
            f"game may need. Choose another name, or {how_to_replace}"
        )


def games_of(output: Output, archive: bool, install_to: Path | bool) -> list[GameFiles]:
    """The games for which files were written. Refuses a zip or an install that cannot be done."""
    games = [each for each in output.games.values() if each.all_in(output.folder / each.inside)]
    if not games and (archive or install_to):
        raise InputError(
            f"{'--zip' if archive else '--install'} needs the game's files, and this export is "
            "for no game. Add a game's stage, such as 'dominions', to export"
        )
    if len(games) > 1 and isinstance(install_to, Path):
        raise InputError(
            f"one folder cannot take the files of {' and '.join(each.game for each in games)}. "
            "Give --install no folder, or export for one game at a time"
        )
    return games


def write_archives(folder: Path, name: str, games: list[GameFiles]) -> None:
    """A zip for each game, which unpacks to NAME/. The same files always give the same bytes."""
    contents = [game.all_in(folder / game.inside) for game in games]
    for game, files in zip(games, contents, strict=True):
        stem = name if game is games[0] else f"{name}_{game.game}"
        with zipfile.ZipFile(folder / f"{stem}.zip", "w") as archive:
            for file in files:
                _pack(archive, folder / game.inside / file, f"{name}/{file}")


def _pack(archive: zipfile.ZipFile, path: Path, name: str) -> None:
    entry = zipfile.ZipInfo(name, date_time=(1980, 1, 1, 0, 0, 0))
    entry.compress_type = zipfile.ZIP_DEFLATED
    entry.create_system = _UNIX
    entry.external_attr = 0o100644 << 16
    entry.file_size = path.stat().st_size
    with path.open("rb") as source, archive.open(entry, "w") as packed:
        shutil.copyfileobj(source, packed, 1 << 20)


def install(built: Path, own: set[str], game: GameFiles, maps_folder: Path, force: bool) -> Path:
    """Copy a game's files from the folder `built`, leaving out any that are not among `own`.

    A map of that name is replaced only if mapgen put it there, and then only with `force`.
    """
    source, target = built / game.inside, maps_folder.absolute() / built.name
    if target.resolve() == source.resolve():
        return target
    names = [name for name in game.all_in(source) if str(PurePosixPath(game.inside, name)) in own]
    with publishing.staging(target) as folder:
        # The .map files come last: without them, Dominions sees no map in what a kill leaves.
        for name in sorted(names, key=lambda name: name.endswith(".map")):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (source / name).open("rb") as original, (folder / name).open("wb") as copy:
                shutil.copyfileobj(original, copy, 1 << 20)
        if not _guard(folder, target, game, force):
            return target
        publishing.publish(folder, target, force)
    return target


def _guard(staged: Path, target: Path, game: GameFiles, force: bool) -> bool:
    there = [n for n in game.needed_in(target) if not n.startswith(_LEFT_BY_FILE_BROWSERS)]
    same = all(
        (target / name).is_file() and (target / name).read_bytes() == (staged / name).read_bytes()
        for name in game.needed_in(staged)
    )
    if there and not (target / publishing.MANIFEST).is_file():
        if same:
            return False
        raise InputError(f"not installed: {target} is someone else's map. Choose another name")
    if there and not same and not force:
        raise AlreadyInstalled(target)
    return True
