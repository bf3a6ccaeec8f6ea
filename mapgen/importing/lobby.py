"""Giving an imported world new players, starts and throne sites, and saying how fair they are."""

import copy
from dataclasses import replace

from mapgen.documents.nodes import Node
from mapgen.dominions.limits import LOADABLE_PROVINCES
from mapgen.dominions.moved_starts import follow_starts
from mapgen.errors import InputError
from mapgen.fairness.worlds import measure_world
from mapgen.importing.economy import even_out
from mapgen.importing.request import Request
from mapgen.importing.reseating import replace_starts, shortfalls
from mapgen.model.world import World
from mapgen.pipeline.presets.layers import Draft, Override
from mapgen.pipeline.presets.lobby.files import lobby_draft
from mapgen.pipeline.presets.plan import Plan, checked_settings, plan_build
from mapgen.pipeline.presets.settings import MIN_PLAYERS
from mapgen.pipeline.running.calling import stage_random
from mapgen.report.survey import survey_world

_TOO_FEW = f"a lobby has at least {MIN_PLAYERS} players"


def reseated(world: World, request: Request) -> World:
    """A copy with the request's `players` or `lobby` seated and, if it asks, balanced."""
    world = copy.deepcopy(world)
    world.seed = world.seed if request.seed is None else request.seed
    apply(world, request)
    return world


def rebalanced(world: World) -> World:
    """A copy with the same starts, whose sizes and populations are evened out but where pinned."""
    return reseated(world, Request(balance=True))


def apply(world: World, request: Request) -> list[str]:
    """Change the world as the request asks. Returns the notices of reading its lobby."""
    assert world.origin
    plan = _lobby_plan(world, request)
    seats = request.seats or any(key == "players" for key, _ in request.overrides)
    if seats or request.overrides:
        world.rules = plan.world.rules.model_copy(update={"ring": None})
        world.figures = plan.world.figures
    if seats and not plan.world.players:
        raise InputError(_TOO_FEW)
    if not (seats or request.balance):
        return plan.notices
    if len(world.provinces) > (most := LOADABLE_PROVINCES["dom6"]):
        raise InputError(
            f"the map has {len(world.provinces)} provinces; starts are sought on {most}"
        )
    before, changes = world.origin.before or _spreads(world), list(world.origin.changes)
    if seats:
        earlier = copy.deepcopy(world)
        changes += replace_starts(world, plan.world, request)
        changes += follow_starts(earlier, world)
    if request.balance:
        changes += even_out(world, stage_random(world.seed, "balance"))
    for shortfall in shortfalls(measure_world(world)) if seats else ():
        world.warn(shortfall)
    world.origin = replace(world.origin, changes=tuple(changes), before=before)
    return plan.notices


def _lobby_plan(world: World, request: Request) -> Plan:
    """Only the players and rules of a preset apply. Its nations are those of the map's game."""
    overrides = [Override("game", Node(world.game, "the map")), *request.overrides]
    if request.players == 0:
        raise InputError(_TOO_FEW)
    if request.players is not None:
        overrides.append(Override("players", Node(request.players, f"--players {request.players}")))
    draft = lobby_draft({"players": MIN_PLAYERS} if request.lobby is None else request.lobby)
    if _has_ids(draft):
        draft.lobby_game = draft.settings.get("game")
    for key, value in overrides:
        draft.override(key, value)
    if draft.settings.pop("scenario", None):
        draft.notices.append("the lobby's scenario is not used on an imported map")
    return plan_build(draft, request.plugins)


def _has_ids(draft: Draft) -> bool:
    """A name means the same in both games, and an id does not."""
    players = checked_settings(draft).players if "players" in draft.settings else 0
    return not isinstance(players, int) and any(isinstance(each.nation, int) for each in players)


def _spreads(world: World) -> dict[str, str]:
    columns = survey_world(world).facts()["figures"] if world.players else []
    return {column["name"]: column["summary"] for column in columns}
