"""Putting a map in a folder that may hold another: what is refused, carried over and kept."""

from dataclasses import dataclass
from pathlib import Path

from mapgen.errors import InputError, Remedy
from mapgen.model.output import GameFiles
from mapgen.pipeline.running import earlier_maps, publishing
from mapgen.pipeline.running.earlier_maps import Kept, SavedMap
from mapgen.pipeline.running.publishing import Replacement
from mapgen.pipeline.worldfile.writer import WORLD_FILE

_LEFT_BY_FILE_BROWSERS = (".", "Thumbs.db", "desktop.ini")


@dataclass(frozen=True)
class NewMap:
    staged: Path
    saved: SavedMap
    games: list[GameFiles]
    source: Path | None = None
    """The file that its world was loaded from, which it may replace without force."""
    is_changed: bool = False
    """Its world has been changed since, so that it is another map than the source's."""


def publish_map(new: NewMap, target: Path, force: bool, in_maps_folder: bool) -> Kept | None:
    """Move a map to `target`. Returns where anything that it displaced is kept."""
    with publishing.replacing(new.staged, target) as change:
        change.manifest["map"] = new.saved.fingerprint
        # An install writes no world.json, so this finds one in a maps folder that nobody named.
        is_installed = _was_installed(change)
        if in_maps_folder or is_installed:
            _guard_running_games(change, new.games, force)
        earlier = earlier_maps.saved_map(change.target)
        source = _source_in_target(change, new.source)
        is_same = _is_same_map(change, earlier, new.saved, None if new.is_changed else source)

        displaced = _carry_over_users_files(change, new, is_same, source, force)
        if source == WORLD_FILE and is_same and not new.games:
            _leave_other_exports(change, earlier, new.saved)
        whole_map = [] if is_same else _enough_to_restore(change, earlier)
        if not (names := sorted({*whole_map, *displaced})):
            return None
        store = earlier_maps.store_for(target, in_maps_folder or is_installed)
        kept = earlier_maps.keep(change.target, names, store)
        return Kept(kept, target, bool(whole_map), names)


def _was_installed(change: Replacement) -> bool:
    names = change.recorded
    return WORLD_FILE not in names and any(not name.endswith(".png") for name in names)


def _guard_running_games(change: Replacement, games: list[GameFiles], force: bool) -> None:
    """A map that a game can load is replaced only if mapgen put it there, and only by force."""
    loaded = {name for game in games for name in game.needed_in(change.target)}
    if not games:
        loaded = set(change.present)
    loaded = {name for name in loaded if not Path(name).name.startswith(_LEFT_BY_FILE_BROWSERS)}
    coming = {name for game in games for name in game.needed_in(change.staged)}
    affected = coming | (loaded & change.recorded.keys() if change.recorded else loaded)
    if not loaded or all(change.present.get(name) == change.new.get(name) for name in affected):
        return
    if not change.recorded:
        raise InputError(
            f"not installed: {change.target} is someone else's map. Choose another name"
        )
    if not force:
        raise InputError(
            f"not installed: {change.target} holds another version of this map, which a running "
            "game may need. Choose another name",
            Remedy("Or replace it", "--force"),
        )


def _source_in_target(change: Replacement, source: Path | None) -> str | None:
    """The source's name, if a world is exported into its own folder."""
    return source.name if source and source.resolve().parent == change.target else None


def _is_same_map(
    change: Replacement, earlier: SavedMap | None, new: SavedMap, source: str | None
) -> bool:
    if earlier is None:
        return WORLD_FILE not in change.present and change.recorded_map == new.fingerprint
    if WORLD_FILE not in change.new:
        return False  # an install would leave nothing to export it from
    # Writing a world again may add what hand edits left out, or bring it to a newer format.
    is_rewritten = source == WORLD_FILE and earlier.game == new.game
    return is_rewritten or earlier.fingerprint == new.fingerprint


def _carry_over_users_files(
    change: Replacement, new: NewMap, is_same: bool, source: str | None, force: bool
) -> list[str]:
    """Carry over those that can stay beside the new map. Returns the others."""
    names = change.users_files()
    if source in names and source in change.new:
        names.remove(source)
    if source in change.new and change.present.get(source) != change.recorded.get(source):
        change.manifest["files"][source] = "edited by hand"  # so that a build still needs force
    taken = [name for name in names if change.is_taken(name)]
    if not force:
        change.refuse_replacing(taken)
    # A game finds planes and pictures by the map's name, and would take these for the new map's.
    loaded = {name for game in new.games for name in game.needed_in(change.target)}
    stem = change.target.name.casefold()
    leftovers = [
        name
        for name in names
        if (name in change.recorded and (name in loaded or not is_same))
        or (name in loaded and name.casefold().startswith(stem) and not is_same)
    ]
    for name in names:
        if name not in taken and name not in leftovers:
            change.carry_over(name)
    return taken + leftovers


def _leave_other_exports(change: Replacement, earlier: SavedMap | None, new: SavedMap) -> None:
    """An export of pictures alone takes nothing away, as long as the other files are true."""
    is_unedited = change.present[WORLD_FILE] == change.recorded.get(WORLD_FILE)
    are_true = is_unedited or change.recorded_map == new.fingerprint
    if are_true and earlier and earlier.game == new.game:
        for name in change.recorded:
            if name in change.present and not change.is_taken(name):
                change.carry_over(name)


def _enough_to_restore(change: Replacement, earlier: SavedMap | None) -> list[str]:
    if earlier and change.present.get(WORLD_FILE) == change.recorded.get(WORLD_FILE):
        return earlier.files
    # A world.json may not reproduce these files.
    names = [name for name in change.present if name in change.recorded]
    if all(change.present[name] == change.new.get(name) for name in names):
        return []
    return names + (earlier.files if earlier else [])
