"""The routes that change the lobby of a finished map."""

from typing import Any

from pydantic import Field
from starlette.routing import Route

from mapgen.editing.applying import Edited
from mapgen.editing.differences import Difference
from mapgen.editing.reseating.lobby import NewLobby, read_new_lobby
from mapgen.editing.reseating.reseating import reseated
from mapgen.editing.reseating.telling import is_not_listed
from mapgen.errors import InputError
from mapgen.model.stage import Options
from mapgen.model.world import World
from mapgen.report.reseated import RECORD
from mapgen.studio.history import RESEATED
from mapgen.studio.presets import Mods
from mapgen.studio.services import AT_REVISION, StudioServices
from mapgen.studio.web import Call, route


class LobbyChange(Options):
    players: int | list[dict[str, Any] | str]
    """As in a preset, where an entry may be a whole pasted text."""
    mods: Mods = Field(default_factory=list)
    allow_unfair: bool = False


class LobbyRoutes:
    def __init__(self, services: StudioServices) -> None:
        self._services = services

    def routes(self) -> list[Route]:
        return [
            route("POST", AT_REVISION + "/lobbies", lambda call: self._lobby(call).entries),
            route("POST", AT_REVISION + "/reseat", self._reseat),
        ]

    def _lobby(self, call: Call) -> NewLobby:
        """Its nations are read in the map's era."""
        world = self._services.store.world(self._services.current(call))
        form = call.form(LobbyChange)
        mods = self._services.presets.mods(form.mods)
        return read_new_lobby(world, {"players": form.players}, mods=mods)

    def _reseat(self, call: Call) -> dict[str, Any]:
        entry, lobby = self._services.current(call), self._lobby(call)
        registry = self._services.presets.registry(entry.preset)
        allow_unfair = call.form(LobbyChange).allow_unfair

        def reseat(world: World) -> Edited:
            changed = reseated(world, lobby, registry, allow_unfair)
            if RECORD not in changed.data:
                raise InputError("That is the lobby that the map has already.")
            *of_players, extent = changed.data[RECORD]["players"]
            return Edited(changed, f"{RESEATED}: {extent}", [*lobby.notices, *of_players])

        return self._services.start_step(entry, reseat, "Changing the lobby", _is_told_otherwise)


def _is_told_otherwise(difference: Difference) -> bool:
    """A capital that came or went is listed all the same, so that the page outlines it."""
    if difference.field == "start":
        return None not in (difference.old, difference.new)
    return difference.field != "warnings" and is_not_listed(difference)
