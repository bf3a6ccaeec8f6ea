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
from mapgen.pipeline.presets.settings import MAX_PLAYERS, MIN_PLAYERS, PlayerSettings, Settings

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
    listed = list(settings.players)
    era, teams = settings.era or _shared_era(listed, roster), _team_numbers(listed)
    players: list[Player] = []
    problems: list[Problem] = []
    for index, (given, entry) in enumerate(zip(listed, entries, strict=True)):
        try:
            if entry.error:
                raise entry.error
            # Without a game, a nation is only a name.
            nation = None if settings.game == "none" else _nation(given, roster, era)
            _check_era(nation, era, is_stated=bool(settings.era))
            listed[index] = _spelled_out(given, nation)
            player = _player(listed[index], None if nation and nation.mod else nation)
            player.team, player.team_name = teams[index]
            checks.check_player(player, players, settings.game)
            if not (nation or given.modded):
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
    return players, settings.model_copy(update={"players": listed})


def _shared_era(listed: list[PlayerSettings], roster: Roster) -> Era | None:
    """The era in which the most of the named nations can play, if that is one era."""
    named = [given.nation for given in listed if given.nation is not None and not given.id]
    choices = [{each.era for each in roster.meanings(nation)} for nation in named]
    votes = {era: sum(era in eras for eras in choices) for era in ERAS}
    best = [era for era in ERAS if votes[era] == max(votes.values())]
    settled = [era for eras in choices if len(eras) == 1 for era in best if era in eras]
    return best[0] if len(best) == 1 else next(iter(settled), None)


def _team_numbers(listed: list[PlayerSettings]) -> list[tuple[int | None, str | None]]:
    """Each one's team and its name. Teams with names take the free numbers from 1 up, in order."""
    taken = {given.team for given in listed}
    free = (number for number in count(1) if number not in taken)
    named: dict[str, tuple[int, str]] = {}
    for given in listed:
        if isinstance(given.team, str) and given.team.casefold() not in named:
            named[given.team.casefold()] = next(free), given.team
    return [
        named[given.team.casefold()] if isinstance(given.team, str) else (given.team, None)
        for given in listed
    ]


def _nation(given: PlayerSettings, roster: Roster, era: Era | None) -> Nation | None:
    if given.id is None and not given.modded:
        return None if given.nation is None else roster.find(given.nation, era)
    named = [each for each in roster.matches(given.nation or given.id or "") if each.mod]
    if not named:
        return None
    nation = next((each for each in named if given.id and each.id == given.id), None)
    nation = nation or next((each for each in named if each.era == era), named[0])
    if given.id and nation.id and given.id != nation.id:
        raise InputError(
            f"{nation.mod} gives {nation.title} the id {nation.id}, not {given.id}. "
            "Leave the id out"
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


def _spelled_out(given: PlayerSettings, nation: Nation | None) -> PlayerSettings:
    if nation is None:
        return given
    if not nation.mod:
        return given.model_copy(update={"nation": nation.title})
    realm = given.realm or nation.realm
    liked = [str(terrain) for terrain in nation.terrain if realm.holds(terrain)]
    if nation.near_range and MOUNTAINS in _capital_terrains(realm):
        liked.append(MOUNTAINS)
    ring = [str(terrain) for terrain in nation.ring or () if realm.holds(terrain)]
    traits: dict[str, Any] = {
        "id": nation.id,
        "realm": realm,
        "terrain": liked or None,
        "ring": ring if ring and not given.terrain and realm != Realm.ISLAND else None,
        "near_sea": nation.near_sea or None,
        "ideal_cold": nation.ideal_cold,
    }
    unstated = {key: value for key, value in traits.items() if getattr(given, key) is None}
    return given.model_copy(update=unstated | {"nation": nation.title, "modded": True})


def _player(given: PlayerSettings, nation: Nation | None) -> Player:
    if nation:
        player = nation.player()
    elif given.nation or given.id:
        player = Player(str(given.nation or f"Nation {given.id}"), given.id)
    else:
        player = Player()
    player.name, player.realm = given.player, given.realm or player.realm
    if given.terrain:
        words = [given.terrain] if isinstance(given.terrain, str) else given.terrain
        _check_terrains(words, _capital_terrains(player.realm), f"a {player.realm} capital")
        liked = (Terrain.HIGHLAND if word == MOUNTAINS else Terrain(word) for word in words)
        player.terrain, player.ring = tuple(dict.fromkeys(liked)), None
        player.near_range = MOUNTAINS in words
    if given.ring is not None:
        if player.realm == Realm.ISLAND:
            raise InputError("an island has no ring: the sea lies all round it")
        _check_terrains(given.ring, _ring_terrains(player.realm), f"a {player.realm} ring")
        player.ring = tuple(map(Terrain, given.ring))
    if given.near_sea is not None:
        player.near_sea = given.near_sea
    if given.ideal_cold is not None:
        player.ideal_cold = given.ideal_cold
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
