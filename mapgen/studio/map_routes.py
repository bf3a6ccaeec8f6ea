"""The routes that open, show and edit maps."""

from functools import partial
from typing import Any, Literal

from starlette.responses import Response
from starlette.routing import Route

from mapgen.dominions.nations import GAME_TITLES
from mapgen.editing import mirroring, rebalancing
from mapgen.editing.applying import Edited, apply_edit, copy_of
from mapgen.editing.changes import changes_between
from mapgen.editing.edits import parse_edit
from mapgen.editing.refusals import Refusal
from mapgen.model.stage import Options
from mapgen.model.world import World
from mapgen.studio import foreign, views
from mapgen.studio.desk import AT_REVISION, Desk
from mapgen.studio.history import SavedMap
from mapgen.studio.pictures import Pictures
from mapgen.studio.tasks import Task
from mapgen.studio.web import Call, jpeg, route


class PatchForm(Options):
    provinces: set[int]
    winter: bool


class ConvertForm(Options):
    game: Literal["dom5", "dom6"]


class EditForm(Options):
    change: dict[str, Any]


class MapRoutes:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._shelf, self._pictures = desk, desk.shelf, Pictures(desk.shelf)

    def routes(self) -> list[Route]:
        at = AT_REVISION
        return [
            route("GET", "/api/tasks", lambda call: self._desk.tasks.unfinished()),
            route("GET", "/api/tasks/{task}", lambda call: self._task(call).progress()),
            route("DELETE", "/api/tasks/{task}", lambda call: self._task(call).cancel()),
            route("GET", "/api/maps", lambda call: list(map(views.card, self._shelf.entries()))),
            route("GET", "/api/maps/{map}", lambda call: self._desk.view(self._desk.entry(call))),
            route("DELETE", "/api/maps/{map}", lambda call: self._shelf.remove(call.path["map"])),
            route("POST", "/api/maps/{map}/restore", self._restore),
            route("GET", "/api/maps/{map}/thumbnail", self._thumbnail),
            route("GET", at + "/thumbnail", self._thumbnail),
            route("GET", at + "/planes/{plane:int}/summer", partial(self._picture, winter=False)),
            route("GET", at + "/planes/{plane:int}/winter", partial(self._picture, winter=True)),
            route("POST", at + "/planes/{plane:int}/patch", self._patch),
            route("POST", at + "/edit", self._edit),
            route("POST", at + "/undo", partial(self._travel, steps=-1)),
            route("POST", at + "/redo", partial(self._travel, steps=1)),
            route("POST", at + "/rebalance", self._rebalance),
            route("POST", at + "/mirror", self._mirror),
            route("POST", at + "/convert", self._convert),
        ]

    def _task(self, call: Call) -> Task:
        return self._desk.tasks.find(call.path["task"])

    def _restore(self, call: Call) -> dict[str, Any]:
        return self._desk.view(self._shelf.restore(call.path["map"]))

    def _thumbnail(self, call: Call) -> Response:
        entry = self._desk.entry(call)
        if revision := call.path.get("revision"):
            return jpeg(self._pictures.thumbnail(entry, revision))
        latest = self._pictures.thumbnail(entry, entry.step.revision)
        return Response(latest, media_type="image/jpeg")

    def _patch(self, call: Call) -> Response:
        """The whole picture is right in any provinces that are asked for, and as quick."""
        return self._picture(call, call.form(PatchForm).winter)

    def _picture(self, call: Call, winter: bool) -> Response:
        revision, plane = call.path["revision"], call.path["plane"]
        return jpeg(self._pictures.picture(self._desk.entry(call), revision, plane, winter))

    def _edit(self, call: Call) -> dict[str, Any]:
        entry = self._desk.current(call)
        edit = parse_edit(call.form(EditForm).change)
        edited = apply_edit(
            self._shelf.world(entry), edit, self._desk.presets.registry(entry.preset)
        )
        return self._desk.view(self._shelf.record(entry.id, entry.step.revision, *edited))

    def _travel(self, call: Call, steps: int) -> dict[str, Any]:
        return self._desk.view(self._shelf.travel(call.path["map"], call.path["revision"], steps))

    def _rebalance(self, call: Call) -> dict[str, Any]:
        entry = self._desk.current(call)
        if self._shelf.world(entry).origin:
            return self._desk.start_step(entry, foreign.rebalance, "Rebalancing")

        def work(task: Task) -> dict[str, Any]:
            task.total = rebalancing.MOST_SEARCHES + 1
            world, registry = self._shelf.world(entry), self._desk.presets.registry(entry.preset)
            edited = rebalancing.rebalance(world, lambda: task.begin("search"), registry)
            task.commit("save")
            return self._record_with_changes(entry, edited)

        return self._desk.tasks.start(work, "Rebalancing")

    def _convert(self, call: Call) -> dict[str, Any]:
        entry, game = self._desk.current(call), call.form(ConvertForm).game

        def convert(world: World) -> foreign.Reworked:
            plan = self._desk.presets.export_plan(copy_of(world), entry.preset, {"game": game})
            return foreign.Reworked(plan.world, f"The map is now for {GAME_TITLES[game]}", [])

        return self._desk.start_step(entry, convert, "Converting")

    def _mirror(self, call: Call) -> dict[str, Any]:
        entry = self._desk.current(call)
        if not (fair := self._desk.last_fair_world(entry)):
            raise Refusal("This map's history has no fair version to compare your edits with.")
        world, registry = self._shelf.world(entry), self._desk.presets.registry(entry.preset)
        return self._record_with_changes(entry, mirroring.mirror(fair, world, registry))

    def _record_with_changes(self, entry: SavedMap, edited: Edited) -> dict[str, Any]:
        changes = changes_between(self._shelf.world(entry), edited.world)
        return self._desk.view(self._shelf.record(entry.id, entry.step.revision, *edited, changes))
