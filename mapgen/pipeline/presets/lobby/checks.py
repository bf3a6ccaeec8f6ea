"""What a game asks of its players as a whole, be they from a preset, an edit or a plugin."""

from collections.abc import Iterator
from typing import NamedTuple

from mapgen.dominions.nations import GAME_TITLES, Nation, era_of
from mapgen.dominions.roster import game_roster, settle_nation, suggestion
from mapgen.errors import InputError, Remedy
from mapgen.model.kinds import Realm
from mapgen.model.world import Game, Player

_MISSPELLING = 0.75  # how alike two names must be


class Complaint(NamedTuple):
    path: tuple[int, ...]
    """The index of the player at fault, if there is one."""
    message: str


def check_player(player: Player, earlier: list[Player], game: Game) -> None:
    """Check a player's nation, and fill in its name or its id."""
    settle_nation(player, game)
    if player.nation_id and any(player.nation_id == other.nation_id for other in earlier):
        raise InputError(
            f"{player.nation or player.nation_id} is listed twice; a nation plays once"
        )


def team_problem(players: list[Player]) -> Complaint | None:
    for index, player in enumerate(players):
        if (player.team is None) != (players[0].team is None):
            return Complaint((index,), "give every player a team, or none of them")
    names: dict[int | None, str | None] = {}
    for index, player in enumerate(players):
        if player.team_name and names.setdefault(player.team, player.team_name) != player.team_name:
            both = f"'{names[player.team]}' and '{player.team_name}'"
            return Complaint((index,), f"team {player.team} has two names, {both}")
    teams = {player.team for player in players}
    if len(teams) == 1 and None not in teams:
        return Complaint((), "all players are in one team; a game needs two or more")
    return None


def misspelling(player: Player, game: Game) -> str | None:
    """A complaint about a nation that the game lacks, if it is very like one that it has."""
    roster = game_roster(game)
    has_a_mods_id = player.nation_id and not roster.numbered(player.nation_id)
    if not player.nation or has_a_mods_id or roster.matches(player.nation):
        return None
    if near := roster.resembling(player.nation, _MISSPELLING):
        return f"{GAME_TITLES[game]} has no nation '{player.nation}'.{suggestion(near)}"
    return None


def borrowed_id(player: Player, game: Game) -> str | None:
    """A warning for a nation that the game lacks, and that has the id of one that it has."""
    roster = game_roster(game)
    owner = roster.numbered(player.nation_id)
    if not owner or owner in roster.matches(player.nation or ""):
        return None
    return (
        f"'{player.nation}' has the id {owner.id}, so its start goes to {owner.title}, "
        "unless a mod replaces that nation"
    )


def refuse_borrowed_id(player: Player, game: Game) -> None:
    """A misspelt name with an id is no mod's nation."""
    complaint, result = misspelling(player, game), borrowed_id(player, game)
    if complaint and result:
        raise InputError(
            f"{complaint} As it stands, {result}", Remedy("If one does, say so", "'modded: true'")
        )


def lobby_warnings(players: list[Player]) -> Iterator[str]:
    eras = sorted({era for player in players if (era := era_of(player))})
    if len(eras) > 1:
        yield f"the nations are of mixed eras ({', '.join(eras)}); a game has one era"
    yield from _team_warnings(players)


def _team_warnings(players: list[Player]) -> Iterator[str]:
    if len({len(team) for team in _teams(players)}) > 1:
        yield "the teams differ in size, so they cannot be placed alike"
    if message := unlike_groups(players):
        yield message


def unlike_groups(players: list[Player]) -> str | None:
    """A complaint about teams that may get each other's starts, which would not fit them."""
    unnamed = [team for team in _teams(players) if any(not each.nation_id for each in team)]
    if len({tuple(sorted(each.realm for each in team)) for team in unnamed}) < 2:
        return None
    return (
        "the game gives each group of starts to a team at random, and these groups differ in "
        "size or realm. Name every player's nation, so that each gets the start made for it"
    )


def _teams(players: list[Player]) -> list[list[Player]]:
    teams: dict[int, list[Player]] = {}
    for player in players:
        if player.team is not None:
            teams.setdefault(player.team, []).append(player)
    return list(teams.values())


def realm_warnings(players: list[Player], nations: list[Nation]) -> Iterator[str]:
    known = {nation.title: nation for nation in nations}
    for player in players:
        nation = known.get(player.nation or "")
        if nation and nation.id in (player.nation_id, None) and not _suits(player, nation):
            yield (
                f"{nation.title} is a {nation.realm} nation, and is given "
                f"the realm '{player.realm}', where it may be unable to recruit or to move"
            )


def _suits(player: Player, nation: Nation) -> bool:
    if player.realm == Realm.CAVE and nation.also_in_caves:
        return True
    if player.realm == Realm.ISLAND:
        return nation.realm == Realm.COAST or nation.near_sea
    return player.realm == nation.realm or (nation.realm, player.realm) == (Realm.LAND, Realm.COAST)
