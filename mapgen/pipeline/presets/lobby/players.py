"""From a preset's entries to players: whose nation each is, and what start it needs."""

from itertools import count
from typing import Any

from mapgen.documents.checking import shown
from mapgen.documents.nodes import located, mistake
from mapgen.dominions.nations import ERAS, Era, Nation
from mapgen.dominions.roster import Roster
from mapgen.errors import InputError, Problem, Remedy, did_you_mean
from mapgen.model.kinds import Realm, Terrain
from mapgen.model.world import Player
from mapgen.pipeline.presets.lobby import checks
from mapgen.pipeline.presets.lobby.entry import Entry
from mapgen.pipeline.presets.settings import MAX_PLAYERS, MIN_PLAYERS, Seat, Settings

MOUNTAINS = "mountains"
"""No terrain of its own: highland near a range."""


def players_of(
    settings: Settings, entries: list[Entry], roster: Roster, place: str
) -> tuple[list[Player], Settings]:
    """The players, and the settings with each entry spelled out so that it needs no mod file.

    Every entry that cannot be used is reported at once.
    """
    if isinstance(settings.players, int):
        return [Player() for _ in range(settings.players)], settings
    seats = list(settings.players)
    era, teams = settings.era or _shared_era(seats, roster), _team_numbers(seats)
    players: list[Player] = []
    problems: list[Problem] = []
    for index, (seat, entry) in enumerate(zip(seats, entries, strict=True)):
        try:
            if entry.error:
                raise entry.error
            # Without a game, a nation is only a name.
            nation = None if settings.game == "none" else _nation(seat, roster, era)
            _check_era(nation, era, is_stated=bool(settings.era))
            seats[index] = _spelled_out(seat, nation)
            player = _player(seats[index], None if nation and nation.mod else nation)
            player.team, player.team_name = teams[index]
            checks.admit(player, players, settings.game)
            if not (nation or seat.modded):
                checks.refuse_borrowed_id(player, settings.game)
            players.append(player)
        except InputError as error:
            problems += located(entry.place, ["players", index], error).problems
    if problems:
        raise InputError.of(problems)
    if not MIN_PLAYERS <= len(players) <= MAX_PLAYERS:
        message = f"{len(players)} are listed; a map has {MIN_PLAYERS} to {MAX_PLAYERS} players"
        raise mistake(place, ["players"], message)
    if complaint := checks.team_problem(players):
        at = entries[complaint.path[0]].place if complaint.path else place
        raise mistake(at, ["players", *complaint.path], complaint.message)
    if settings.game != "none" and (mismatch := checks.unlike_groups(players)):
        raise mistake(place, ["players"], mismatch)
    return players, settings.model_copy(update={"players": seats})


def _shared_era(seats: list[Seat], roster: Roster) -> Era | None:
    """The era in which the most of the named nations can play, if that is one era."""
    named = [seat.nation for seat in seats if seat.nation is not None and not seat.id]
    choices = [{each.era for each in roster.meanings(nation)} for nation in named]
    votes = {era: sum(era in eras for eras in choices) for era in ERAS}
    best = [era for era in ERAS if votes[era] == max(votes.values())]
    settled = [era for eras in choices if len(eras) == 1 for era in best if era in eras]
    return best[0] if len(best) == 1 else next(iter(settled), None)


def _team_numbers(seats: list[Seat]) -> list[tuple[int | None, str | None]]:
    """Each one's team and its name. Teams with names take the free numbers from 1 up, in order."""
    taken = {seat.team for seat in seats}
    free = (number for number in count(1) if number not in taken)
    named: dict[str, tuple[int, str]] = {}
    for seat in seats:
        if isinstance(seat.team, str) and seat.team.casefold() not in named:
            named[seat.team.casefold()] = next(free), seat.team
    return [
        named[seat.team.casefold()] if isinstance(seat.team, str) else (seat.team, None)
        for seat in seats
    ]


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


def _check_era(nation: Nation | None, era: Era | None, is_stated: bool) -> None:
    if not (nation and era) or nation.era in (era, None):
        return
    if is_stated:
        raise InputError(f"{nation.title} is not of the preset's era, {era}")
    raise InputError(
        f"{nation.title} is not of the era of the others, {era}, and a game has one era",
        Remedy("If a mod puts them in one era, name it", "mods: [FILE.dm]"),
    )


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
