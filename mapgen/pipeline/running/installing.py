"""A game's files, as the export stages declared them, put in its maps folder, or as a zip."""

import shutil
import zipfile
from pathlib import Path, PurePosixPath

from mapgen.dominions import install as dominions
from mapgen.dominions.nations import GAMES
from mapgen.errors import InputError
from mapgen.model.output import GameFiles, Output
from mapgen.pipeline.running import publishing
from mapgen.pipeline.running.earlier_maps import Kept, are_same, saved_map
from mapgen.pipeline.running.replacing import NewMap, publish_map

_UNIX = 3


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


def is_in_maps_folder(target: Path, games: list[GameFiles], install_to: Path | bool) -> bool:
    folders = [game.maps_folder for game in games] + list(map(dominions.maps_folder, GAMES))
    if isinstance(install_to, Path) and install_to.resolve() == target.parent.resolve():
        return True
    return any(target.resolve().is_relative_to(folder.resolve()) for folder in folders)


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


def install(built: Path, own: set[str], game: GameFiles, target: Path, force: bool) -> Kept | None:
    """Copy a game's files from the folder `built`, leaving out any that are not among `own`."""
    source, saved = built / game.inside, saved_map(built)
    assert saved
    if target.resolve() == source.resolve():
        return None
    if target.resolve() == built.resolve():
        raise InputError(f"not installed: {target} is the map's own folder. Choose another --out")
    names = [name for name in game.all_in(source) if str(PurePosixPath(game.inside, name)) in own]
    if not (target / publishing.MANIFEST).exists() and _holds(target, source, names):
        return None  # someone copied it there by hand
    with publishing.staging(target) as folder:
        # The .map files come last: without them, Dominions sees no map in what a kill leaves.
        for name in sorted(names, key=lambda name: name.endswith(".map")):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            # shutil.copyfile would blame a full disk on the source.
            with (source / name).open("rb") as original, (folder / name).open("wb") as copy:
                shutil.copyfileobj(original, copy, 1 << 20)
        return publish_map(NewMap(folder, saved, [game]), target, force, in_maps_folder=True)


def _holds(target: Path, source: Path, names: list[str]) -> bool:
    return all(are_same(source / name, target / name) for name in names)
