"""From a preset's entries to players: whose nation each is, and what start it needs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mapgen.documents.checking import Locate, shown
from mapgen.documents.nodes import mistake
from mapgen.dominions.nations import Era, Nation
from mapgen.dominions.roster import Roster, squashed
from mapgen.errors import InputError, did_you_mean
from mapgen.model.kinds import Realm, Terrain
from mapgen.model.world import Player
from mapgen.pipeline.presets.lobby import admit, team_problem
from mapgen.pipeline.presets.seat_lists import BESIDE_A_NAME
from mapgen.pipeline.presets.settings import (
    MAX_PLAYER_NAME,
    MAX_PLAYERS,
    MIN_PLAYERS,
    Seat,
    Settings,
)

MOUNTAINS = "mountains"
"""No terrain of its own: highland near a range."""
_ANYONE = ("any", "anyone", "anything", "anynation", "random", "open", "tbd")


def seat_players(
    settings: Settings, roster: Roster, locate: Locate
) -> tuple[list[Player], Settings]:
    """The players, and the settings with each entry spelled out so that it needs no mod file."""
    if isinstance(settings.players, int):
        return [Player() for _ in range(settings.players)], settings

    @contextmanager
    def blaming(*path: int) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise mistake(locate(["players", *path]), ["players", *path], str(error)) from error

    with blaming():
        _check_count(len(settings.players))
    seats = [_nation_and_player(seat, roster) for seat in settings.players]
    era, teams = settings.era or _shared_era(seats, roster), _team_numbers(seats)
    players: list[Player] = []
    for index, seat in enumerate(seats):
        with blaming(index):
            # Without a game, a nation is only a name.
            nation = None if settings.game == "none" else _nation(seat, roster, era)
            _check_era(nation, settings.era)
            seats[index] = _spelled_out(seat, nation)
            player = _player(seats[index], None if nation and nation.mod else nation)
            player.team = teams[index]
            admit(player, players, settings.game)
        players.append(player)
    if problem := team_problem(players):
        with blaming(*problem.path):
            raise InputError(problem.message)
    return players, settings.model_copy(update={"players": seats})


def _check_count(count: int) -> None:
    if not MIN_PLAYERS <= count <= MAX_PLAYERS:
        raise InputError(f"{count} are listed; a map has {MIN_PLAYERS} to {MAX_PLAYERS} players")


def _nation_and_player(seat: Seat, roster: Roster) -> Seat:
    """Tell the two apart in 'Red - MA Ulm', 'MA Ulm (Red)' and the like."""
    if not isinstance(seat.nation, str) or seat.id or seat.modded:
        return seat
    for nation, player in _divisions(seat.nation, seat.player):
        if squashed(nation) in _ANYONE or nation == "?":
            return seat.model_copy(update={"nation": None, "player": player})
        if roster.matches(nation):
            return seat.model_copy(update={"nation": nation, "player": player})
    return seat


def _divisions(text: str, player: str | None) -> Iterator[tuple[str, str | None]]:
    yield text, player
    if player:
        yield f"{player} {text}", None  # 'MA Ulm: Forges of Ulm' is a mapping to YAML
        yield player, text[:MAX_PLAYER_NAME]
        return
    sides = [
        (text[: cut.start()].strip(" ()"), text[cut.end() :].strip(" ()"))
        for cut in BESIDE_A_NAME.finditer(text)
    ]
    readings = [*sides, *((right, left) for left, right in sides)]
    # Longest first, so that an era or an epithet stays with its nation.
    for nation, name in sorted(readings, key=lambda reading: -len(reading[0])):
        if name and not nation.isdecimal():
            yield nation, name[:MAX_PLAYER_NAME]


def _shared_era(seats: list[Seat], roster: Roster) -> Era | None:
    """The one era in which all the named nations can play."""
    named = [roster.matches(seat.nation) for seat in seats if seat.nation is not None]
    choices = [eras for found in named if (eras := {each.era for each in found} - {None})]
    shared = set.intersection(*choices) if choices else set()
    return shared.pop() if len(shared) == 1 else None


def _team_numbers(seats: list[Seat]) -> list[int | None]:
    """Teams that have names take the free numbers from 1 up, in order."""
    taken = {seat.team for seat in seats}
    free = (number for number in range(1, 2 * MAX_PLAYERS + 2) if number not in taken)
    teams = [seat.team.casefold() if isinstance(seat.team, str) else seat.team for seat in seats]
    numbers = {team: next(free) for team in dict.fromkeys(teams) if isinstance(team, str)}
    return [numbers[team] if isinstance(team, str) else team for team in teams]


def _nation(seat: Seat, roster: Roster, era: Era | None) -> Nation | None:
    if seat.id is None and not seat.modded:
        return None if seat.nation is None else roster.find(seat.nation, era)
    named = [each for each in roster.matches(seat.nation or seat.id or "") if each.mod]
    if not named:
        return None
    nation = next((each for each in named if seat.id and each.id == seat.id), None)
    nation = nation or next((each for each in named if each.era == era), named[0])
    if seat.id and nation.id and seat.id != nation.id:
        raise InputError(
            f"{nation.mod} gives {nation.title} the id {nation.id}, not {seat.id}. Leave the id out"
        )
    return nation


def _check_era(nation: Nation | None, era: Era | None) -> None:
    if nation and era and nation.era not in (era, None):
        raise InputError(f"{nation.title} is not of the preset's era, {era}")


def _spelled_out(seat: Seat, nation: Nation | None) -> Seat:
    if nation is None:
        return seat
    if not nation.mod:
        return seat.model_copy(update={"nation": nation.title})
    realm = seat.realm or nation.realm
    liked = [str(terrain) for terrain in nation.terrain if realm.holds(terrain)]
    if nation.near_range and MOUNTAINS in _capital_terrains(realm):
        liked.append(MOUNTAINS)
    ring = [str(terrain) for terrain in nation.ring or () if realm.holds(terrain)]
    traits: dict[str, Any] = {
        "id": nation.id,
        "realm": realm,
        "terrain": liked or None,
        "ring": ring if ring and not seat.terrain and realm != Realm.ISLAND else None,
        "near_sea": nation.near_sea or None,
        "ideal_cold": nation.ideal_cold,
    }
    unstated = {key: value for key, value in traits.items() if getattr(seat, key) is None}
    return seat.model_copy(update=unstated | {"nation": nation.title, "modded": True})


def _player(seat: Seat, nation: Nation | None) -> Player:
    if nation:
        player = nation.player()
    elif seat.nation or seat.id:
        player = Player(str(seat.nation or f"Nation {seat.id}"), seat.id)
    else:
        player = Player()
    player.name, player.realm = seat.player, seat.realm or player.realm
    if seat.terrain:
        words = [seat.terrain] if isinstance(seat.terrain, str) else seat.terrain
        _check_terrains(words, _capital_terrains(player.realm), f"a {player.realm} capital")
        liked = (Terrain.HIGHLAND if word == MOUNTAINS else Terrain(word) for word in words)
        player.terrain, player.ring = tuple(dict.fromkeys(liked)), None
        player.near_range = MOUNTAINS in words
    if seat.ring is not None:
        if player.realm == Realm.ISLAND:
            raise InputError("an island has no ring: the sea lies all round it")
        _check_terrains(seat.ring, _ring_terrains(player.realm), f"a {player.realm} ring")
        player.ring = tuple(map(Terrain, seat.ring))
    if seat.near_sea is not None:
        player.near_sea = seat.near_sea
    if seat.ideal_cold is not None:
        player.ideal_cold = seat.ideal_cold
    return player


def _ring_terrains(realm: Realm) -> list[str]:
    return [str(terrain) for terrain in Terrain if realm.holds(terrain)]


def _capital_terrains(realm: Realm) -> list[str]:
    if realm in (Realm.LAND, Realm.COAST):
        return [*_ring_terrains(realm), MOUNTAINS]
    return _ring_terrains(realm)


def _check_terrains(words: list[str], allowed: list[str], place: str) -> None:
    for word in words:
        if word not in allowed:
            raise InputError(
                f"{shown(word)} is not allowed: {place}'s terrain is one of "
                f"{', '.join(allowed)}.{did_you_mean(word, allowed)}"
            )
