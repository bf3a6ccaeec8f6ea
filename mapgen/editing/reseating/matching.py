"""Which of a map's starts each player of a changed lobby gets."""

from collections.abc import Mapping

import numpy as np
from scipy.optimize import linear_sum_assignment

from mapgen.model.kinds import Realm
from mapgen.model.world import Player

# Each outweighs all that follow it. A player who must leave its realm loses its ground anyway, so
# it takes a free start that suits it before it has its own changed.
_SAME_PERSON, _SAME_TEAM, _SAME_NATION = 15_625, 3125, 625
_SUITS, _OWN_START, _SAME_REALM = 125, 25, 5


def match_players(old: list[Player], new: list[Player]) -> dict[int, int]:
    """For each old player whose start is taken, the index of the new player who takes it."""
    pairs = _best_pairs(old, new, {})
    if any(each.team is None for each in (*old, *new)):
        return pairs
    return _best_pairs(old, new, _match_teams(old, new, pairs))


def shares_ground(one: Player, other: Player) -> bool:
    """Either could start where the other does, with at most a bay added."""
    return one.realm == other.realm or {one.realm, other.realm} == {Realm.LAND, Realm.COAST}


def is_same_person(one: Player, other: Player) -> bool:
    return bool(one.name and other.name and one.name.casefold() == other.name.casefold())


def is_same_nation(one: Player, other: Player) -> bool:
    if one.nation_id and other.nation_id:
        return one.nation_id == other.nation_id
    return one.nation is not None and one.nation == other.nation


def _best_pairs(
    old: list[Player], new: list[Player], teams: Mapping[int | None, int | None]
) -> dict[int, int]:
    likeness = np.array([[_likeness(was, now, teams) for now in new] for was in old], dtype=float)
    # Where nothing else tells, the place in the list does.
    places_apart = np.subtract.outer(range(len(old)), range(len(new)))
    likeness -= places_apart**2 / max(len(old), len(new)) ** 3
    rows, columns = linear_sum_assignment(likeness, maximize=True)
    return dict(zip(rows.tolist(), columns.tolist(), strict=True))


def _likeness(was: Player, now: Player, teams: Mapping[int | None, int | None]) -> int:
    return (
        _SAME_PERSON * (is_same_person(was, now) and shares_ground(was, now))
        + _SAME_TEAM * (was.team in teams and teams[was.team] == now.team)
        + _SAME_NATION * is_same_nation(was, now)
        + _SUITS * shares_ground(was, now)
        + _OWN_START * is_same_person(was, now)
        + _SAME_REALM * (was.realm == now.realm)
    )


def _match_teams(
    old: list[Player], new: list[Player], pairs: Mapping[int, int]
) -> dict[int | None, int | None]:
    """By their members, since teams are renamed and renumbered when a list is written again."""
    old_teams, new_teams = (list(dict.fromkeys(p.team for p in each)) for each in (old, new))
    votes = np.zeros((len(old_teams), len(new_teams)))
    for was, now in ((old[i], new[j]) for i, j in pairs.items()):
        vote = 1 + 0.01 * (was.team_label == now.team_label)
        votes[old_teams.index(was.team), new_teams.index(now.team)] += vote
    rows, columns = linear_sum_assignment(votes, maximize=True)
    return {old_teams[row]: new_teams[column] for row, column in zip(rows, columns, strict=True)}
