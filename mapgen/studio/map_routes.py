"""The routes that open, show and edit maps."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from starlette.responses import Response
from starlette.routing import Route

from mapgen.dominions.conversion import Choice
from mapgen.dominions.nations import GAME_TITLES
from mapgen.editing import mirroring, rebalancing
from mapgen.editing.applying import Edited, apply_edit
from mapgen.editing.copies import copy_of
from mapgen.editing.edits import parse_edit
from mapgen.editing.refusals import Refusal
from mapgen.model.stage import Options
from mapgen.model.world import World
from mapgen.studio import imported_maps, views
from mapgen.studio.history import SavedMap
from mapgen.studio.pictures import Pictures
from mapgen.studio.services import AT_REVISION, StudioServices
from mapgen.studio.symmetry import is_symmetric, last_symmetric_world
from mapgen.studio.tasks import Task
from mapgen.studio.web import Call, jpeg, route


class ConvertForm(Options):
    game: Literal["dom5", "dom6"]
    convert: Choice | None = None


class EditForm(Options):
    change: dict[str, Any]


class MapRoutes:
    def __init__(self, services: StudioServices) -> None:
        self._services, self._store, self._pictures = (
            services,
            services.store,
            Pictures(services.store),
        )

    def routes(self) -> list[Route]:
        at = AT_REVISION
        return [
            route("GET", "/api/tasks", lambda call: self._services.tasks.unfinished()),
            route("GET", "/api/tasks/{task}", lambda call: self._task(call).progress()),
            route("DELETE", "/api/tasks/{task}", lambda call: self._task(call).cancel()),
            route("GET", "/api/maps", lambda call: list(map(views.card, self._store.entries()))),
            route(
                "GET",
                "/api/maps/{map}",
                lambda call: self._services.view(self._services.entry(call)),
            ),
            route("DELETE", "/api/maps/{map}", lambda call: self._store.remove(call.path["map"])),
            route("POST", "/api/maps/{map}/open", self._open),
            route("POST", "/api/maps/{map}/restore", self._restore),
            route("GET", at + "/thumbnail", self._thumbnail),
            route("GET", at + "/planes/{plane:int}/summer", partial(self._picture, winter=False)),
            route("GET", at + "/planes/{plane:int}/winter", partial(self._picture, winter=True)),
            route("POST", at + "/edit", self._edit),
            route("POST", at + "/undo", partial(self._travel, steps=-1)),
            route("POST", at + "/redo", partial(self._travel, steps=1)),
            route("POST", at + "/rebalance", self._rebalance),
            route("POST", at + "/mirror", self._mirror),
            route("POST", at + "/convert", self._convert),
        ]

    def _task(self, call: Call) -> Task:
        return self._services.tasks.find(call.path["task"])

    def _open(self, call: Call) -> dict[str, Any]:
        """The user picked this map, so it stays."""
        self._store.keep(call.path["map"])
        return self._services.view(self._services.entry(call))

    def _restore(self, call: Call) -> dict[str, Any]:
        return self._services.view(self._store.restore(call.path["map"]))

    def _thumbnail(self, call: Call) -> Response:
        entry = self._services.entry(call)
        return jpeg(self._pictures.thumbnail(entry, call.path["revision"]))

    def _picture(self, call: Call, winter: bool) -> Response:
        revision, plane = call.path["revision"], call.path["plane"]
        return jpeg(self._pictures.picture(self._services.entry(call), revision, plane, winter))

    def _edit(self, call: Call) -> dict[str, Any]:
        entry = self._services.current(call)
        edit = parse_edit(call.form(EditForm).change)
        edited = apply_edit(
            self._store.world(entry), edit, self._services.presets.registry(entry.preset)
        )
        return self._services.record(entry, edited, edit.asks_for)

    def _travel(self, call: Call, steps: int) -> dict[str, Any]:
        return self._services.view(
            self._store.travel(call.path["map"], call.path["revision"], steps)
        )

    def _rebalance(self, call: Call) -> dict[str, Any]:
        entry = self._services.current(call)
        world, registry = self._store.world(entry), self._services.presets.registry(entry.preset)
        if world.origin:
            return self._services.start_step(entry, imported_maps.rebalance, "Rebalancing")
        if is_symmetric(self._store, entry):
            raise Refusal(
                "All players have the same land, and Rebalance could only make it differ. "
                "To meet the limit, undo or edit the map."
            )
        must_stay_symmetric = world.rules.strict and mirroring.has_exact_symmetry(world)
        if must_stay_symmetric or last_symmetric_world(self._store, entry):
            return self._services.start_step(entry, self._repetition(entry), "Rebalancing")

        def work(task: Task) -> dict[str, Any]:
            task.total = rebalancing.MOST_SEARCHES + 1
            with task.interruptible():
                edited = rebalancing.rebalance(world, lambda: task.begin("search"), registry)
            task.commit("save")
            return self._services.record(entry, edited)

        return self._services.tasks.start(work, "Rebalancing")

    def _convert(self, call: Call) -> dict[str, Any]:
        entry, form = self._services.current(call), call.form(ConvertForm)
        settings = form.model_dump(exclude_none=True)

        def convert(world: World) -> Edited:
            plan = self._services.presets.export_plan(copy_of(world), entry.preset, settings)
            return Edited(plan.world, f"The map is now for {GAME_TITLES[form.game]}")

        return self._services.start_step(entry, convert, "Converting", ["game", "preset"])

    def _mirror(self, call: Call) -> dict[str, Any]:
        entry = self._services.current(call)
        return self._services.record(entry, self._repetition(entry)(self._store.world(entry)))

    def _repetition(self, entry: SavedMap) -> Callable[[World], Edited]:
        """Repeating the edits is the one way to make a map fair that keeps its symmetry."""
        if not (symmetric := last_symmetric_world(self._store, entry)):
            raise Refusal(
                "There is no edit that can be repeated for all players, and other changes would "
                "break the map's exact symmetry. Undo, or relax the rule first."
            )
        registry = self._services.presets.registry(entry.preset)
        return partial(mirroring.mirror, symmetric, registry=registry)
