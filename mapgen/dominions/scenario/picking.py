"""Finding the provinces and the players that a scenario means."""

from functools import partial

from mapgen.documents.checking import shown
from mapgen.dominions.limits import NATION_IDS
from mapgen.dominions.nations import era_of
from mapgen.dominions.numbering import province_numbers
from mapgen.dominions.roster import game_roster, name_key
from mapgen.dominions.scenario.entries import Entry, Pick, Place
from mapgen.dominions.scripting import Scope, checked_lines
from mapgen.errors import InputError, did_you_mean
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.stage import Random
from mapgen.model.world import Player, World


def picked(world: World, pick: Pick, rng: Random) -> list[Province]:
    """In the order of their numbers."""
    numbers = province_numbers(world)
    found = {province for province in numbers if province.terrain != Terrain.WALL}
    if pick.place:
        players = players_meant(world, pick)
        found &= {each for place in pick.place for each in _at(world, place, players)}
    if pick.terrain:
        found = {province for province in found if province.terrain in pick.terrain}
    if pick.name or pick.number:
        named = {each for name in pick.name for each in _named(world, name)}
        found &= named | {_numbered(numbers, number) for number in pick.number}
    elif "capitals" not in pick.place:
        found -= set(world.starts)
    ordered = sorted(found, key=numbers.__getitem__)
    if pick.count:
        return [ordered[index] for index in sorted(rng.permutation(len(ordered))[: pick.count])]
    return ordered


def players_meant(world: World, pick: Pick) -> set[int]:
    if not pick.of:
        return set(range(len(world.players)))
    return {_player_index(world, who) for who in pick.of}


def lines_of(world: World, entry: Entry) -> list[str]:
    """As they are to be written, with the ids of the nations that they name."""
    place: Scope = "province" if entry.pick else "map"
    return checked_lines(entry.lines(), world.game, place, partial(nation_id, world))


def nation_id(world: World, word: str) -> int:
    """Of an id, of one of the map's players, or of any nation of the game."""
    if word.isascii() and word.isdecimal():
        if len(word) > 3 or int(word) >= NATION_IDS.stop:
            raise InputError(f"{shown(word)} is not a nation's id, which is 0 to {NATION_IDS[-1]}")
        return int(word)
    player = next((each for each in world.players if _is_called(each, word)), None)
    found = player.nation_id if player else game_roster(world.game).find(word).id
    if found is None:
        raise InputError(f"{shown(word)} has no nation id; give that player one")
    return found


def _player_index(world: World, who: str | int) -> int:
    for index, player in enumerate(world.players):
        if who == index + 1 or (isinstance(who, str) and _is_called(player, who)):
            return index
    names = [name for each in world.players for name in (each.nation, each.name) if name]
    raise InputError(
        f"no player is {shown(who)}. Give a nation, a player's name, "
        f"or 1 to {len(world.players)}.{did_you_mean(who, names)}"
    )


def _is_called(player: Player, word: str) -> bool:
    nation = player.nation or ""
    without_era = nation.partition(" ")[2] if era_of(player) else nation
    names = {name_key(name) for name in (nation, without_era, player.name or "")}
    return name_key(word) in names - {""}


def _at(world: World, place: Place, players: set[int]) -> list[Province]:
    if place == "thrones":
        return [province for province in world.provinces if province.throne]
    if place == "capitals":
        return [capital for capital in world.starts if capital.start in players]
    if place == "rings":
        return [
            neighbour
            for plane in world.planes
            for capital in plane.provinces
            if capital.start in players
            for neighbour in plane.neighbours(capital)
            if neighbour.terrain.medium is capital.terrain.medium
        ]
    return world.provinces


def _named(world: World, name: str) -> list[Province]:
    wanted = name.strip().casefold()
    if found := [each for each in world.provinces if each.name.casefold() == wanted]:
        return found
    choices = [*(each.name for each in world.provinces), *Terrain, "thrones", "capitals", "rings"]
    raise InputError(
        f"no province is called {shown(name)}.{did_you_mean(name, choices)} Names follow the "
        "seed, so give the preset the 'seed' of the map on which you saw it"
    )


def _numbered(numbers: dict[Province, int], number: int) -> Province:
    if number > len(numbers):
        raise InputError(f"there is no province {number}; the last is {len(numbers)}")
    return list(numbers)[number - 1]
