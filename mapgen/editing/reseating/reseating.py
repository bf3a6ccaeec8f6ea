"""Changing a finished map for a changed lobby, as little as fairness allows."""

import math
from collections.abc import Iterator, Mapping
from statistics import fmean
from typing import Any

from mapgen.dominions.nations import era_of, nation_table
from mapgen.editing.applying import changed_copy, refuse_forbidden_lines
from mapgen.editing.naming import restore_fitting_names
from mapgen.editing.refusals import Refusal
from mapgen.editing.reseating.attempts import Approach, attempt, with_even_year
from mapgen.editing.reseating.lobby import NewLobby
from mapgen.editing.reseating.matching import match_players
from mapgen.editing.reseating.telling import changed_sites, record_changes
from mapgen.errors import Problem, Remedy
from mapgen.fairness.measurement import Fairness
from mapgen.fairness.worlds import measure_world
from mapgen.model.kinds import Medium, Terrain
from mapgen.model.world import Player, World
from mapgen.pipeline.presets.lobby import checks
from mapgen.pipeline.presets.registry import Registry
from mapgen.pipeline.presets.stored import stored_steps
from mapgen.pipeline.running.calling import call_stage, stage_random

WIDEST_TERRITORY = 0.1
"""The spread of territory that a reseated map may have."""
_LARGEST_SEA = 1.5  # times the land starts' territory
_MUCH, _MUCH_MORE = 0.25, 0.05  # of the provinces
_LAND_AND_SEA = Medium.LAND, Medium.SEA
_APPROACHES = (
    Approach(steps=2),
    Approach(steps=3),
    Approach(steps=math.inf, limits_seas=False),
    Approach(steps=math.inf, furnishes_rings=False),
)
_ALWAYS_TRIED = 2  # the others only while the map would be refused


class _Candidate:
    def __init__(self, before: World, world: World) -> None:
        old, new = measure_world(before), measure_world(world)
        self.world, self.shortfalls = world, list(shortfalls(old, new))
        missed, misses = ({(m.figure, m.play) for m in each.misses()} for each in (old, new))
        self.basic_misses = {figure for figure, is_play in misses - missed if not is_play}
        self.play_misses = {figure for figure, is_play in misses - missed if is_play}
        self.changed = len(changed_sites(before, world))

    def rank(self) -> tuple[int, ...]:
        """The lower, the better. No play limit is worth changing much of the map, unless asked."""
        beyond = max(self.changed / self.world.province_count - _MUCH, 0)
        return (
            len(self.shortfalls),
            len(self.basic_misses),
            0 if self.world.rules.strict == "all" else math.ceil(beyond / _MUCH_MORE),
            len(self.play_misses),
            self.changed,
        )


def reseated(
    world: World, lobby: NewLobby, registry: Registry, allow_unfair: bool = False
) -> World:
    """A copy for the new lobby, with a record of what changed for its report; or a Refusal."""
    if not world.players:
        raise Refusal("This map has no starts. Build or import it with a lobby.")
    if not lobby.players:
        raise Refusal("The lobby has no players.")
    players, entries, successors = _in_the_maps_order(world, lobby)
    best = _fairest(world, players, successors)
    if best.shortfalls and not allow_unfair:
        raise _unfair(world, best.shortfalls)

    def finish(changed: World) -> str:
        vars(changed).update(vars(best.world))
        _name_the_changed(world, changed, registry)
        _remove_solid_planes(world, changed)
        _store_the_lobby(world, changed, entries)
        if allow_unfair and (best.basic_misses or best.play_misses):
            changed.rules = changed.rules.model_copy(update={"strict": False})
        return "Reseated"

    changed = changed_copy(world, finish, registry).world
    refuse_forbidden_lines(world, changed)
    record_changes(world, changed, players, successors)
    return changed


def _unfair(world: World, reasons: list[str]) -> Refusal:
    message = f"No fair map was found for this lobby: {'; '.join(reasons)}"
    anew = Remedy("Seat everyone anew", "mapgen import --lobby")
    take = Remedy("Take it", "--allow-unfair")
    first = Problem(message, anew) if world.origin else Problem(f"{message}. Build a new map.")
    return Refusal.of([first, Problem("The fairest that was found can be used anyway.", take)])


def _in_the_maps_order(
    world: World, lobby: NewLobby
) -> tuple[list[Player], list[dict[str, Any]], dict[int, int]]:
    """So that the order of a lobby's lines changes nothing. Added players come last."""
    matches = dict(sorted(match_players(world.players, lobby.players).items()))
    order = list(dict.fromkeys([*matches.values(), *range(len(lobby.players))]))
    successors = {old: new for new, old in enumerate(matches)}
    return [lobby.players[n] for n in order], [lobby.entries[n] for n in order], successors


def _fairest(world: World, players: list[Player], successors: Mapping[int, int]) -> _Candidate:
    """The first that misses no basic limit which the map met, or else the fairest."""
    candidates: list[_Candidate] = []
    refusals: list[Refusal] = []
    for number, approach in enumerate(_APPROACHES):
        rng = stage_random(world.seed, "reseat", number)
        try:
            candidates.append(_Candidate(world, attempt(world, players, successors, approach, rng)))
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        best = min(candidates, key=_Candidate.rank)
        if not best.shortfalls and (not best.basic_misses or number + 1 >= _ALWAYS_TRIED):
            break
    if not candidates:
        raise refusals[0]
    if "opening" in best.play_misses and (evened := with_even_year(world, best.world, rng)):
        return min(best, _Candidate(world, evened), key=_Candidate.rank)
    return best


def shortfalls(before: Fairness, after: Fairness) -> Iterator[str]:
    """Where a map has less than every reseated one must: equal rings, territory and incomes.

    A figure that was too wide before may widen by no more than its limit.
    """
    misses, missed = ({m.figure: m.message for m in each.misses()} for each in (after, before))
    if "ring" in misses and "ring" not in missed:
        yield misses["ring"]
    for name in ("territory", "worth", "ring_income"):
        limit = max(after.width(name), WIDEST_TERRITORY if name == "territory" else 0)
        was, now = (round(each.spread(name), 6) for each in (before, after))
        if now > (limit if was <= limit else was + limit):
            yield f"{name} would have a spread of {now:.1%}, and had {was:.1%}"
    if (largest := _largest_sea(after)) > max(_largest_sea(before), _LARGEST_SEA):
        yield f"a sea start would have {largest:.1f} times the territory of a land start"


def _largest_sea(fairness: Fairness) -> float:
    land, sea = (fairness.known("territory", fairness.realms.get(m, [])) for m in _LAND_AND_SEA)
    return max(sea) / fmean(land) if land and sea else 0


def _name_the_changed(before: World, world: World, registry: Registry) -> None:
    restore_fitting_names(before, world)
    if world.origin:
        return
    steps, _ = stored_steps(world, ["populate"], registry)
    for step in (each for each in steps if "names" in each.stage.provides):
        vars(world).update(vars(call_stage(world, step, stage_random(world.seed, "reseat names"))))


def _remove_solid_planes(before: World, world: World) -> None:
    """The caves of a player who has left. Only from the end, so that no province is renumbered."""
    while not before.origin and all(p.terrain == Terrain.WALL for p in world.planes[-1].provinces):
        world.planes.pop()


def _store_the_lobby(before: World, world: World, entries: list[dict[str, Any]]) -> None:
    """In its preset, with the warnings about this lobby in place of those about the last."""
    world.preset["players"] = entries if any(entries) else len(entries)
    eras = {era_of(player) for player in world.players} - {None}
    if "era" in world.preset and len(eras) == 1:
        world.preset["era"] = eras.pop()
    outdated = set(_lobby_warnings(before))
    world.warnings = [each for each in world.warnings if each not in outdated]
    for warning in _lobby_warnings(world):
        world.warn(warning)


def _lobby_warnings(world: World) -> Iterator[str]:
    yield from checks.lobby_warnings(world.players)
    yield from checks.realm_warnings(world.players, list(nation_table(world.game).values()))
