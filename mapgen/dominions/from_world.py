"""From the game-neutral world to what its .map files say about provinces, links and starts."""

from mapgen.dominions import limits, masks, scripting
from mapgen.dominions.mapfile import MapFile, plane_stem
from mapgen.dominions.nations import GAME_TITLES, edition_of, era_of
from mapgen.dominions.numbering import numbers, province_numbers
from mapgen.errors import InputError
from mapgen.model.kinds import BorderKind, Terrain
from mapgen.model.parts import Province, ProvinceLink
from mapgen.model.places import Lane
from mapgen.model.plane import Plane
from mapgen.model.world import World

_EDITOR_TEAMS = 8


def map_files(world: World) -> list[MapFile]:
    """One file for each plane. Titles, images, settings and pixel runs are left to the caller."""
    has_thrones = any(province.throne for province in world.provinces)
    files = [_plane_file(world, index, has_thrones) for index in range(len(world.planes))]
    _add_starts(world, files[0])
    _add_map_commands(world, files[0])
    return files


def team_groups(world: World) -> list[int]:
    """Each player's team as the game counts them, from 0; empty for a game without teams."""
    teams = sorted({player.team for player in world.players if player.team is not None})
    # In a disciple game everyone is on a team, so a lone player gets one of their own.
    spare = iter(range(len(teams), len(teams) + len(world.players)))
    groups = [
        next(spare) if each.team is None else teams.index(each.team) for each in world.players
    ]
    return groups if teams else []


def _plane_file(world: World, index: int, has_thrones: bool) -> MapFile:
    plane = world.planes[index]
    file = MapFile(f"{plane_stem(world.name, index)}.map")
    file.size, file.wraps = plane.torus.size, plane.torus.wraps
    own, gates = numbers(plane), _gate_numbers(world)
    for province, number in zip(plane.provinces, own, strict=True):
        file.terrain[number] = _terrain_mask(world, plane, province, has_thrones)
        file.names[number] = province.name
        if province.population is not None:
            if not 0 <= province.population <= limits.MAX_POPULATION:
                raise InputError(
                    f"province {number} has a population of {province.population}; "
                    f"the game takes 0 to {limits.MAX_POPULATION}"
                )
            file.population[number] = province.population
        _add_province_commands(world, province, number, file)
        if province.gate is not None:
            file.gates.append((number, gates[province.gate]))
    for link in plane.links:
        a, b = sorted((own[link.a.id], own[link.b.id]))
        file.links[a, b] = _border_mask(world, link)
        if isinstance(link, Lane):
            file.lanes.add((a, b))
    return file


def _add_map_commands(world: World, first: MapFile) -> None:
    for line in scripting.checked_lines(world.commands, world.game, "map"):
        if (name := scripting.name_of(line)) in scripting.SETTINGS:
            first.settings[name] = line.partition(" ")[2]
        else:
            first.commands.setdefault(None, []).append(line)


def _add_province_commands(world: World, province: Province, number: int, file: MapFile) -> None:
    for line in scripting.checked_lines(province.commands, world.game, "province"):
        if line != scripting.CLEAR:
            file.commands.setdefault(number, []).append(line)
        else:
            file.emptied.add(number)


def _gate_numbers(world: World) -> dict[int, int]:
    """The game's number, from 1, for each of the world's gate numbers."""
    gates = sorted({province.gate for province in world.provinces if province.gate is not None})
    return {gate: number for number, gate in enumerate(gates, 1)}


def _terrain_mask(world: World, plane: Plane, province: Province, has_thrones: bool) -> int:
    bits = masks.HIGH_BITS[edition_of(world.game)]
    mask = masks.TERRAIN_BITS[province.terrain] | masks.SIZE_BITS[province.size]
    mask |= masks.climate_mask(province.climate, edition_of(world.game))
    is_start = province.start is not None
    # A player whom the game places by itself must not start on a throne or in a closed cave.
    is_closed = province.no_start or province.throne or plane.underground
    flags = [
        (masks.FRESH_WATER, plane.has_fresh_water(province)),
        (bits.mountains, plane.has_mountains(province)),
        (bits.wall, province.terrain == Terrain.WALL),
        (masks.CAVE, plane.underground and province.terrain.is_water),
        (masks.MANY_SITES, province.many_sites),
        (masks.NO_START, is_closed),
        (bits.start, is_start),
        (bits.throne, province.throne),
        (bits.bad_throne, has_thrones and not province.throne and not is_start),
    ]
    for bit, is_set in flags:
        if is_set:
            mask |= bit
    mask |= _paths_mask(world, province)
    return mask & ~masks.NO_START if is_start else mask


def _paths_mask(world: World, province: Province) -> int:
    bits = masks.path_bits(edition_of(world.game))
    for path in province.site_paths:
        if path not in bits:
            world.warn(f"{GAME_TITLES[world.game]} has no {path} sites, so that mark is left out")
    return sum(bit for path, bit in bits.items() if path in province.site_paths)


def _border_mask(world: World, link: ProvinceLink) -> int:
    if link.impassable and link.kind != BorderKind.CLIFF:
        return masks.IMPASSABLE
    return masks.border_mask(link.kind, edition_of(world.game))


def _add_starts(world: World, first: MapFile) -> None:
    running = province_numbers(world)
    capitals = [running[capital] for capital in world.starts]
    on_surface = len(world.surface.provinces)
    first.starts = sorted(number for number in capitals if number <= on_surface)
    for player, number in zip(world.players, capitals, strict=True):
        if player.nation_id is not None:
            first.nation_starts[player.nation_id] = number
        elif player.nation:
            world.warn(
                f"'{player.nation}' has no nation id, so its start is not pinned. "
                f"If you know the id, write {{nation: {player.nation}, id: N}}"
            )
    # #allowedplayer shuts out every other nation, so it would lock out a player who named none;
    # and a game has one era, so with several it would leave too few nations to choose from.
    eras = {era_of(player) for player in world.players} - {None}
    if len(first.nation_starts) == len(world.players) and len(eras) <= 1:
        first.allowed_nations = sorted(first.nation_starts)
    if groups := team_groups(world):
        first.team_starts = dict(sorted(zip(capitals, groups, strict=True)))
        if max(groups) >= _EDITOR_TEAMS:
            world.warn(f"the game's editor offers {_EDITOR_TEAMS} teams; more may be ignored")
        below = [p for p, n in zip(world.players, capitals, strict=True) if n > on_surface]
        if below:
            advice = "turn on special starting locations"
            if any(player.nation_id is None for player in below):
                advice = f"name that player's nation and {advice}"
            world.warn(f"the game may ignore a team start in the caves; to be sure of it, {advice}")
