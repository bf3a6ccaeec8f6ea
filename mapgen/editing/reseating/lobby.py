"""Reading a changed lobby as the map's own was read."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from mapgen.documents.nodes import Node
from mapgen.dominions.mods import Mod
from mapgen.dominions.nations import era_of
from mapgen.editing.reseating.matching import is_same_nation
from mapgen.errors import InputError, Remedy
from mapgen.model.kinds import Realm
from mapgen.model.world import Player, World
from mapgen.pipeline.presets.layers import Override, PresetSource
from mapgen.pipeline.presets.lobby.files import draft_with_lobby
from mapgen.pipeline.presets.plan import Plan, plan_build

LOBBY_KEYS = ("era", "mods")
"""What --set may say of the lobby."""
_WHO = ("nation", "player", "team")


@dataclass(frozen=True)
class NewLobby:
    players: list[Player]
    entries: list[dict[str, Any]]
    """The same players, as a preset lists them."""
    notices: list[str]


def lobby_of(world: World) -> list[dict[str, Any]]:
    """The entries that `read_new_lobby` reads as the map's own players."""
    entries = []
    for player, stated in zip(world.players, _entries(world), strict=True):
        who = {"nation": player.nation, "player": player.name, "team": player.team_label}
        entry = {key: value for key, value in who.items() if value}
        if not player.nation and player.realm != Realm.LAND:
            entry["realm"] = player.realm
        needs_its_traits = stated.get("modded") or not player.nation
        entries.append(stated | entry if needs_its_traits else entry)
    return entries


def read_new_lobby(
    world: World, source: PresetSource, overrides: Sequence[Override] = (), mods: Sequence[Mod] = ()
) -> NewLobby:
    """A nation that is only named keeps the realm and terrains that it has on the map."""
    plan = _plan(world, source, overrides, mods)
    players, entries = plan.world.players, _entries(plan.world)
    if world.origin and world.origin.game == "dom4" and any(each.nation_id for each in players):
        raise InputError(
            "the nation ids of Dominions 4 are not known",
            Remedy("Convert the map", "--set game=dom5 or game=dom6"),
        )
    stated = {entry.get("nation"): entry for entry in _entries(world)}
    for index, (now, entry) in enumerate(zip(players, entries, strict=True)):
        was = next((each for each in world.players if is_same_nation(each, now)), None)
        if was and set(entry).issubset(_WHO):
            players[index] = replace(was, name=now.name, team=now.team, team_name=now.team_name)
            entry |= {k: v for k, v in stated.get(was.nation, {}).items() if k not in _WHO}
    return NewLobby(players, entries, plan.notices)


def _plan(
    world: World, source: PresetSource, overrides: Sequence[Override], mods: Sequence[Mod]
) -> Plan:
    """In the map's era, unless the lobby's nations are of another."""
    overrides = [Override("game", Node(world.game, "the map")), *overrides]

    def planned(preset: PresetSource) -> Plan:
        draft = draft_with_lobby(preset, source, overrides)
        draft.mods += mods
        return plan_build(draft)

    eras = {era_of(player) for player in world.players} - {None}
    if era := (eras.pop() if len(eras) == 1 else world.preset.get("era")):
        with suppress(InputError):
            return planned({"era": era})
    return planned({})


def _entries(world: World) -> list[dict[str, Any]]:
    listed = world.preset.get("players")
    if not isinstance(listed, list) or len(listed) != len(world.players):
        return [{} for _ in world.players]
    return [dict(each) if isinstance(each, dict) else {"nation": each} for each in listed]
