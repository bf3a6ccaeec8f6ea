"""The routes behind the roll form."""

from typing import Any

from starlette.routing import Route

from mapgen.art.theme import theme_names
from mapgen.dominions import mods
from mapgen.dominions.faults.fault import CODES
from mapgen.dominions.nations import GAMES, nations
from mapgen.model.kinds import BorderKind, Climate, MagicPath, Realm, Size
from mapgen.model.stage import PHASES
from mapgen.model.world import World
from mapgen.pipeline.presets import shipped
from mapgen.pipeline.presets.plan import MAKING_PHASES
from mapgen.pipeline.presets.settings import MAX_PLAYERS, MAX_SEED, MIN_PLAYERS
from mapgen.pipeline.running import jobs
from mapgen.pipeline.running.runner import Runner
from mapgen.studio import candidates, sketching, unpacking, views
from mapgen.studio.presets import LobbyForm, RollForm
from mapgen.studio.services import StudioServices
from mapgen.studio.tasks import Task
from mapgen.studio.web import Call, route


class RollRoutes:
    def __init__(self, services: StudioServices) -> None:
        self._services, self._presets = services, services.presets

    def routes(self) -> list[Route]:
        return [
            route("GET", "/api/choices", self._choices),
            route("GET", "/api/presets/{name}", lambda call: self._presets.form(call.path["name"])),
            route(
                "POST",
                "/api/lobbies",
                lambda call: self._presets.pasted_players(call.form(LobbyForm)),
            ),
            route("POST", "/api/mods", self._add_mod, mods.MAX_BYTES),
            route("POST", "/api/rolls", self._roll),
            route("POST", "/api/rolls/check", self._check),
            route("POST", "/api/rolls/candidates", self._roll_candidates),
        ]

    def _choices(self, call: Call) -> dict[str, Any]:
        return {
            "presets": {name: shipped.summary(path) for name, path in shipped.presets().items()},
            "players": [MIN_PLAYERS, MAX_PLAYERS],
            "nations": {game: [player.nation for player in nations(game)] for game in GAMES},
            "themes": theme_names(),
            "phases": PHASES,
            "realms": list(Realm),
            "sizes": list(Size),
            "borders": list(BorderKind),
            "climates": list(Climate),
            "paths": list(MagicPath),
            "paints": sketching.palette(),
            "faults": {code: meaning.replace("`", "") for code, meaning in CODES.items()},
            "most_opened_bytes": unpacking.MAX_BYTES,
            "notices": self._presets.notices,
        }

    def _add_mod(self, call: Call) -> dict[str, Any]:
        """With the nations that it makes or changes, in each game."""
        name = call.query.get("name", "That file")
        upload, mod = self._services.uploads.add(call.body, name, mods.read_mod)
        touched = {
            game: [each.title for each in mods.roster_with([mod], game).nations if each.mod]
            for game in GAMES
        }
        return upload.model_dump() | {"nations": touched}

    def _roll(self, call: Call) -> dict[str, Any]:
        form = call.form(RollForm)
        plan = self._presets.plan(form)

        def work(task: Task) -> dict[str, Any]:
            task.total = len(plan.steps_of(MAKING_PHASES)) + 1
            with task.interruptible():
                world = jobs.make_world(plan, Runner(task.begin))
            task.commit("save")
            return self._services.view(
                self._services.store.add(world, f"Rolled {world.name}", form.preset)
            )

        return self._services.tasks.start(work, "Rolling")

    def _check(self, call: Call) -> None:
        self._presets.plan(call.form(RollForm))

    def _roll_candidates(self, call: Call) -> dict[str, Any]:
        form = call.form(RollForm)
        first = self._presets.plan(form).world.seed
        seeds = [(first + index) % (MAX_SEED + 1) for index in range(candidates.COUNT)]
        plans = [self._presets.plan(form.with_seed(seed)) for seed in seeds]

        def save(world: World) -> dict[str, Any]:
            entry = self._services.store.add(world, f"Rolled {world.name}", form.preset)
            return views.card(entry) | candidates.comparison(world)

        def work(task: Task) -> dict[str, Any]:
            with task.interruptible():
                worlds, failures = candidates.make_worlds(plans, task)
            task.commit("save")
            return {"candidates": [save(world) for world in worlds], "failures": failures}

        return self._services.tasks.start(work, f"Rolling {candidates.COUNT} maps")
