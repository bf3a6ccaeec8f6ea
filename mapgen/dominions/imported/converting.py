"""Carrying an imported map over to another game."""

import copy
from dataclasses import replace
from typing import Literal

from mapgen.dominions import masks, scripting
from mapgen.dominions.conversion import Choice, Conversion, convert_scenario
from mapgen.dominions.imported.counts import update_counts
from mapgen.dominions.imported.patching import write_masks
from mapgen.dominions.imported.pictures import as_tga, suffix_of
from mapgen.dominions.imported.reading import files_of, read
from mapgen.dominions.imported.text import MapText
from mapgen.dominions.mapfile import Statement
from mapgen.dominions.masks import Edition
from mapgen.dominions.nations import GAME_TITLES
from mapgen.errors import InputError, Remedy
from mapgen.model.imported.origin import Original, OwnPicture
from mapgen.model.imported.plane import ImportedPlane, imported_planes
from mapgen.model.kinds import Terrain
from mapgen.model.world import World

Target = Literal["dom5", "dom6"]

_VERSIONS = {"dom5": "450", "dom6": "600"}
_SHARED_BITS = (1 << 13) - 1  # those below the sites' paths
_ONLY_IN = {
    **dict.fromkeys(["nodeepcaves", "nodeepchoice", "mapnohide", "planename", "gate"], "dom6"),
    "winterimagefile": "dom5",
}


def converted(world: World, game: Target, choice: Choice | None) -> World:
    """A copy for the other game."""
    assert world.origin
    old, world = world.origin, copy.deepcopy(world)
    conversion = Conversion(old.game, game, choice)
    if game == "dom5" and not old.repainted and any(map(_has_relief, imported_planes(world))):
        raise InputError(
            "Dominions 5 does not take a .d6m", Remedy("Paint a picture for it", "--repaint")
        )
    if game == "dom5":
        _keep_the_first_plane(world, conversion)
    convert_scenario(conversion, world)
    for plane in imported_planes(world):
        plane.original = _Converter(plane, old.game, game, conversion).finished(old.repainted)
    _convert_players(world, conversion)
    conversion.conclude(world)
    for province in world.provinces:
        province.no_start |= game == "dom5" and province.terrain == Terrain.WALL
    change = (
        f"converted from {GAME_TITLES[old.game]} to {GAME_TITLES[game]}: "
        "terrain bits, border values, nation ids and the header"
    )
    # Dominions 6 wants the pictures named after the map.
    name = "" if game == "dom6" else old.name
    world.game = game
    world.origin = replace(old, game=game, name=name, changes=(*old.changes, change))
    reading = read(files_of(world).game_map(pictures=False))
    for plane, as_read in zip(imported_planes(world), reading.planes, strict=True):
        plane.as_read = as_read
    return world


def _has_relief(plane: ImportedPlane) -> bool:
    return any(suffix_of(picture.name) == ".d6m" for picture in plane.original.pictures)


def _keep_the_first_plane(world: World, conversion: Conversion) -> None:
    surface, *lower = imported_planes(world)
    staying = [each for each in world.starts if each in surface.provinces]
    for plane in lower:
        conversion.lose("{}, since it has only one plane", plane.original.name)
    for capital, player in zip(world.starts, world.players, strict=True):
        if capital not in staying:
            conversion.lose("the start of {} below the surface", player.nation or "a player")
    world.players = [world.players[capital.start or 0] for capital in staying]
    for index, capital in enumerate(staying):
        capital.start = index
    del world.planes[1:]
    for province in world.provinces:
        province.gate = None
    if lower:
        text = MapText(surface.original)
        update_counts(text, world)
        surface.original = text.finished()


def _convert_players(world: World, conversion: Conversion) -> None:
    for player in world.players:
        if (old_id := player.nation_id) is None:
            continue
        player.nation_id = conversion.nation_id(old_id)
        if player.nation_id is None:
            conversion.lose(
                "the lines for {}, whose id there is not known", player.nation or f"nation {old_id}"
            )
        elif conversion.is_mods(old_id) and not conversion.keeps_doubtful(
            f"#specstart {old_id}", "a mod's nation"
        ):
            player.nation_id = None
        player.nation = player.nation if player.nation_id else None


class _Converter:
    def __init__(
        self, plane: ImportedPlane, old: Edition, new: Target, conversion: Conversion
    ) -> None:
        self.plane, self.text = plane, MapText(plane.original)
        self.old, self.new, self.conversion = old, new, conversion

    def finished(self, repainted: bool) -> Original:
        text, file = self.text, self.text.file
        write_masks(
            text, {number: self._mask(number, mask) for number, mask in file.terrain.items()}
        )
        going = [each for each in file.statements if not self._carry(each)]
        if any(each.command == "allowedplayer" for each in going):
            # A shorter list could leave fewer nations to choose from than there are starts.
            going += text.find("allowedplayer")
            self.conversion.lose("the {} lines, so any nation may play", "#allowedplayer")
        text.disable_with_followers(going)
        # Without its scripted defenders, a province gets the game's own back.
        unguarded = {each.land for each in going if each.command == "commander"}
        for statement in text.find("land"):
            if statement.land in unguarded:
                text.rewrite(statement, f"#setland {statement.land}")
        self._header(repainted)
        return replace(text.finished(), pictures=self._pictures())

    def _mask(self, number: int, mask: int) -> int:
        old_paths, new_paths = masks.path_bits(self.old), masks.path_bits(self.new)
        old, new = masks.HIGH_BITS[self.old], masks.HIGH_BITS[self.new]
        moves = [(bit, new_paths.get(path, 0)) for path, bit in old_paths.items()]
        moves += zip(old, new, strict=True)
        moved = mask & _SHARED_BITS | sum(to for bit, to in moves if mask & bit)
        if mask & old.wall:
            self.conversion.lose("the cave walls {}, which become sealed caves", number)
            moved |= masks.CAVE | masks.NO_START
        if unknown := mask & ~_SHARED_BITS & ~sum(bit for bit, _ in moves):
            self.conversion.lose("the terrain bit {}", *(n for n in range(64) if unknown >> n & 1))
        return moved

    def _carry(self, statement: Statement) -> bool:
        """Whether it stays, with its numbers changed to the other game's."""
        command, numbers = statement.command, statement.numbers
        if _ONLY_IN.get(command, self.new) != self.new:
            if command == "gate" and any(numbers[:1]):
                self.conversion.lose("the gates of province {}", numbers[0])
            return False
        if command == "neighbourspec" and len(numbers) > 2:
            self.text.set_number(statement, 2, self._border(*numbers[:3]))
        named = {"specstart": numbers[1:2], "start": numbers[:1], "teamstart": numbers[:1]}
        if self.new == "dom5" and any(n > self.text.file.count for n in named.get(command, [])):
            return False
        place = f"{self.text.file.name}:{statement.lines[0] + 1}"
        if not self.conversion.keeps(statement.text, place):
            return False
        for index in scripting.nation_places(command):
            if index < len(numbers):
                self.text.set_number(
                    statement, index, self.conversion.nation_id(numbers[index]) or 0
                )
        return True

    def _border(self, a: int, b: int, mask: int) -> int:
        if self.new == "dom5":
            opened = masks.RIVER if mask & masks.BRIDGE else 0
            if opened:
                self.conversion.lose("the bridges {}, which become open borders", f"{a}-{b}")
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
        if self.new == "dom6":  # or the game adds a cave plane that the author never drew
            text.set_header("nodeepcaves")
            text.set_header("nodeepchoice")

    def _pictures(self) -> tuple[OwnPicture, ...]:
        kept = []
        for picture in self.text.original.pictures:
            if self.new == "dom5" and picture.look not in (None, "", "_winter"):
                self.conversion.lose("the terrain pictures {}", picture.name)
            elif (
                self.new == "dom6"
                and picture.look is not None
                and suffix_of(picture.name) != ".tga"
            ):
                kept.append(as_tga(picture))
            else:
                kept.append(picture)
        return tuple(kept)
