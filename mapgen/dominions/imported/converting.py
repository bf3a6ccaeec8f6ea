"""Carrying an imported map over to another game."""

import copy
from collections import defaultdict
from dataclasses import replace
from typing import Literal

from mapgen.dominions import masks, scripting
from mapgen.dominions.faults.fault import listed
from mapgen.dominions.imported.patching import write_masks
from mapgen.dominions.imported.pictures import as_tga, suffix_of
from mapgen.dominions.imported.reading import files_of, read
from mapgen.dominions.imported.text import MapText
from mapgen.dominions.mapfile import Statement
from mapgen.dominions.masks import Edition
from mapgen.dominions.nations import GAME_TITLES, nation_table
from mapgen.errors import InputError
from mapgen.model.imported.origin import Original, OwnPicture
from mapgen.model.imported.plane import ImportedPlane, imported_planes
from mapgen.model.kinds import MagicPath, Terrain
from mapgen.model.world import World

Target = Literal["dom5", "dom6"]

_VERSIONS = {"dom5": "450", "dom6": "600"}
_SHARED_BITS = (1 << 13) - 1  # those below the sites' paths
_INDEPENDENTS = range(5)
_ONLY_IN = {
    **dict.fromkeys(["nodeepcaves", "nodeepchoice", "mapnohide", "planename", "gate"], "dom6"),
    "winterimagefile": "dom5",
    **{name: each.games[0] for name, each in scripting.COMMANDS.items() if len(each.games) == 1},
}
_OF_SETUP = ("nodeepcaves", "nodeepchoice", "mapnohide", "planename", "winterimagefile")
_NATION_PLACES = {"specstart": [0], "allowedplayer": [0]} | {
    name: [place for place, kind in enumerate(command.arguments) if kind == "nation"]
    for name, command in scripting.COMMANDS.items()
}
_CATALOGUED = {"poptype": 0, "fort": 0} | {
    name: command.arguments.index("text or id")
    for name, command in scripting.COMMANDS.items()
    if "text or id" in command.arguments
}
"""The commands that may hold the number of a unit, site, fort or population, and where."""


def converted(world: World, game: Target) -> World:
    """A copy for the other game. Its warnings say what could not be carried over."""
    assert world.origin
    old, world = world.origin, copy.deepcopy(world)
    planes, nations = imported_planes(world), _nation_ids(old.game, game)
    if game == "dom5" and not old.repainted and any(map(_has_relief, planes)):
        raise InputError("Dominions 5 does not take a .d6m; import the map with --repaint")
    if game == "dom5":
        _keep_the_first_plane(world)
    lost: dict[str, list[object]] = defaultdict(list)
    for plane in imported_planes(world):
        plane.original = _Converter(plane, old.game, game, lost).finished(old.repainted)
    for player in world.players:
        if player.nation_id is not None:
            player.nation_id = nations.get(player.nation_id, player.nation_id)
            player.nation = player.nation if player.nation_id else None
    for province in world.provinces:
        province.no_start |= game == "dom5" and province.terrain == Terrain.WALL
        province.site_paths = tuple(p for p in province.site_paths if p in masks.path_bits(game))
    change = (
        f"converted from {GAME_TITLES[old.game]} to {GAME_TITLES[game]}: "
        "terrain bits, border values, nation ids and the header"
    )
    # Dominions 6 wants the pictures named after the map.
    name = "" if game == "dom6" else old.name
    world.game, world.origin = (
        game,
        replace(old, game=game, name=name, changes=(*old.changes, change)),
    )
    reading = read(files_of(world).game_map(pictures=False))
    for plane, as_read in zip(imported_planes(world), reading.planes, strict=True):
        plane.as_read = as_read
    for what, items in lost.items():
        world.warn(
            f"not carried over to {GAME_TITLES[game]}: {what.format(listed(dict.fromkeys(items)))}"
        )
    return world


def _has_relief(plane: ImportedPlane) -> bool:
    return any(suffix_of(picture.name) == ".d6m" for picture in plane.original.pictures)


def _keep_the_first_plane(world: World) -> None:
    staying = [each for each in world.starts if each in world.surface.provinces]
    if lower := [plane.original.name for plane in imported_planes(world)[1:]]:
        count = len(world.players) - len(staying)
        starts = f" and the {count} start{'s' * (count > 1)} there" if count else ""
        world.warn(f"not carried over to Dominions 5, which has one plane: {listed(lower)}{starts}")
    world.players = [world.players[capital.start or 0] for capital in staying]
    for index, capital in enumerate(staying):
        capital.start = index
    del world.planes[1:]
    for province in world.provinces:
        province.gate = None


def _nation_ids(old: Edition, new: Target) -> dict[int, int | None]:
    """None for a nation that the new game lacks. A mod's nation is not listed, and keeps its id."""
    if old == "dom4":
        return dict.fromkeys(range(len(_INDEPENDENTS), 500))
    ids = {nation.title: number for number, nation in nation_table(new).items()}
    taken: dict[int, int | None] = dict.fromkeys(ids.values())
    return taken | {number: ids.get(each.title) for number, each in nation_table(old).items()}


class _Converter:
    def __init__(
        self, plane: ImportedPlane, old: Edition, new: Target, lost: dict[str, list[object]]
    ) -> None:
        self.plane, self.text = plane, MapText(plane.original)
        self.old, self.new, self.lost = old, new, lost
        self.nations = _nation_ids(old, new)

    def finished(self, repainted: bool) -> Original:
        text, file = self.text, self.text.file
        write_masks(
            text, {number: self._mask(number, mask) for number, mask in file.terrain.items()}
        )
        leaderless = False
        for statement in file.statements:
            known = scripting.COMMANDS.get(statement.command)
            follows = bool(known and known.scope == "commander")
            stays = not (follows and leaderless) and self._carry(statement)
            if statement.command in ("god", "commander"):
                leaderless = not stays
            if not stays:
                text.disable(statement)
        self._header(repainted)
        return replace(text.finished(), pictures=self._pictures())

    def _mask(self, number: int, mask: int) -> int:
        old_paths, new_paths = masks.path_bits(self.old), masks.path_bits(self.new)
        old, new = masks.HIGH_BITS[self.old], masks.HIGH_BITS[self.new]
        moves = [(bit, new_paths.get(path, 0)) for path, bit in old_paths.items()]
        moves += zip(old, new, strict=True)
        moved = mask & _SHARED_BITS | sum(to for bit, to in moves if mask & bit)
        if mask & old.wall:
            self.lost["the cave walls {}, which are now sealed caves"].append(number)
            moved |= masks.CAVE | masks.NO_START
        if mask & old_paths.get(MagicPath.GLAMOUR, 0):
            self.lost["the glamour sites of province {}"].append(number)
        if unknown := mask & ~_SHARED_BITS & ~sum(bit for bit, _ in moves):
            self.lost["the terrain bit {}"] += [n for n in range(64) if unknown >> n & 1]
        return moved

    def _carry(self, statement: Statement) -> bool:
        """Whether the other game has a use for it."""
        command, numbers = statement.command, statement.numbers
        if _ONLY_IN.get(command, self.new) != self.new:
            if command not in _OF_SETUP:
                self.lost["the command {}, now a comment"].append(f"#{command}")
            return False
        if command == "neighbourspec" and len(numbers) > 2:
            self.text.set_number(statement, 2, self._border(*numbers[:3]))
        named = {"specstart": numbers[1:2], "start": numbers[:1], "teamstart": numbers[:1]}
        if self.new == "dom5" and any(n > self.text.file.count for n in named.get(command, [])):
            return False
        if len(numbers) > _CATALOGUED.get(command, len(numbers)):
            what = "the unit and site numbers of {}, which stay, and may mean others there"
            self.lost[what].append(f"#{command}")
        return self._carry_nations(statement)

    def _carry_nations(self, statement: Statement) -> bool:
        numbers = statement.numbers
        places = [each for each in _NATION_PLACES.get(statement.command, []) if each < len(numbers)]
        ids = {place: self.nations.get(numbers[place], numbers[place]) for place in places}
        if gone := [numbers[place] for place in places if ids[place] is None]:
            known = {} if self.old == "dom4" else nation_table(self.old)
            names = (known[each].title if each in known else f"nation {each}" for each in gone)
            self.lost["the lines for {}, now comments: no id is known there"] += names
            return False
        for place, nation in ids.items():
            self.text.set_number(statement, place, nation or 0)
            if numbers[place] not in self.nations and nation not in _INDEPENDENTS:
                self.lost["the mods' nation ids {}, which stay as they are"].append(nation)
        return True

    def _border(self, a: int, b: int, mask: int) -> int:
        if self.new == "dom5":
            opened = masks.RIVER if mask & masks.BRIDGE else 0
            if opened:
                self.lost["the bridges {}, which are now open borders"].append(f"{a}-{b}")
            return mask & ~(masks.BRIDGE | masks.RANGE | opened)
        terrain = self.text.file.terrain
        on_land = not (terrain.get(a, 0) | terrain.get(b, 0)) & masks.SEA
        return mask | masks.RANGE if on_land and mask & (masks.PASS | masks.IMPASSABLE) else mask

    def _header(self, repainted: bool) -> None:
        text = self.text
        text.substitute(rb"(Map file for Dominions )[456]", rb"\g<1>" + self.new[-1].encode())
        text.set_header("domversion", _VERSIONS[self.new])
        has_picture = any(each.content for each in text.original.pictures)
        if not text.file.size and (has_picture or repainted or not self.plane.raster.guessed):
            text.set_header("mapsize", "{} {}".format(*self.plane.torus.size))
        elif not text.file.size:
            self.lost["{}, which only the missing picture could give"].append("#mapsize")
        if self.new == "dom6":  # or the game adds a cave plane that the author never drew
            text.set_header("nodeepcaves")
            text.set_header("nodeepchoice")

    def _pictures(self) -> tuple[OwnPicture, ...]:
        kept = []
        for picture in self.text.original.pictures:
            if self.new == "dom5" and picture.look not in (None, "", "_winter"):
                self.lost["the terrain pictures {}"].append(picture.name)
            elif (
                self.new == "dom6"
                and picture.look is not None
                and suffix_of(picture.name) != ".tga"
            ):
                kept.append(as_tga(picture))
            else:
                kept.append(picture)
        return tuple(kept)
