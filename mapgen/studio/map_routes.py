"""The routes behind the map page."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from starlette.responses import Response
from starlette.routing import Route

from mapgen.art.theme import theme_names
from mapgen.dominions.nations import nations
from mapgen.editing import mirroring, rebalancing
from mapgen.editing.applying import Edited, apply_edit
from mapgen.editing.changes import changes_between
from mapgen.editing.edits import parse_edit
from mapgen.editing.refusals import Refusal
from mapgen.model.kinds import BorderKind, Realm, Size
from mapgen.model.stage import PHASES, Options
from mapgen.model.world import World
from mapgen.pipeline.presets import shipped
from mapgen.pipeline.presets.plan import MAKING_PHASES
from mapgen.pipeline.presets.settings import MAX_PLAYERS, MAX_SEED, MIN_PLAYERS
from mapgen.pipeline.running import jobs
from mapgen.pipeline.running.runner import Runner
from mapgen.pipeline.worldfile import reader
from mapgen.pipeline.worldfile.writer import WORLD_FILE
from mapgen.studio import candidates, views
from mapgen.studio.exporting import Exports
from mapgen.studio.pictures import Pictures
from mapgen.studio.rolling import Presets, drop_font, seats_of
from mapgen.studio.shelf import SavedMap, Shelf
from mapgen.studio.tasks import Task, Tasks
from mapgen.studio.web import Call, download, jpeg, route


class RollForm(Options):
    preset: str
    settings: dict[str, Any]


class LobbyForm(Options):
    lobby: str
    game: str


class PatchForm(Options):
    provinces: set[int]
    winter: bool


class InstallForm(Options):
    replace: bool = False


class EditForm(Options):
    change: dict[str, Any]


class MapRoutes:
    """An address with a revision acts only if the map is still at that revision."""

    def __init__(self, folder: Path, plugins: Sequence[Path], maps_folder: Path | None) -> None:
        self._presets, self._tasks = Presets(plugins), Tasks()
        self._shelf = Shelf(folder, self._presets.registry)
        self._pictures = Pictures(self._shelf)
        self._exports = Exports(self._shelf, self._presets, maps_folder)

    def close(self) -> None:
        self._exports.close()

    def routes(self) -> list[Route]:
        at = "/api/maps/{map}/{revision}"
        return [
            route("GET", "/api/choices", self._choices),
            route("GET", "/api/presets/{name}", lambda call: self._presets.form(call.path["name"])),
            route("POST", "/api/lobbies", lambda call: seats_of(**dict(call.form(LobbyForm)))),
            route("POST", "/api/rolls", self._roll),
            route("POST", "/api/rolls/check", self._check),
            route("POST", "/api/rolls/candidates", self._roll_candidates),
            route("GET", "/api/tasks", lambda call: self._tasks.unfinished()),
            route("GET", "/api/tasks/{task}", lambda call: self._task(call).progress()),
            route("DELETE", "/api/tasks/{task}", lambda call: self._task(call).cancel()),
            route("GET", "/api/maps", lambda call: list(map(views.card, self._shelf.entries()))),
            route("POST", "/api/maps", self._open, reader.MAX_BYTES),
            route("GET", "/api/maps/{map}", lambda call: self._view(self._entry(call))),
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
            route("GET", at + "/world", self._world_file),
            route("GET", at + "/preset", self._preset_file),
            route("POST", at + "/export", self._export),
            route("GET", at + "/files/{name}", self._exported_file),
            route("POST", at + "/install", self._install),
        ]

    def _task(self, call: Call) -> Task:
        return self._tasks.find(call.path["task"])

    def _entry(self, call: Call) -> SavedMap:
        return self._shelf.entry(call.path["map"])

    def _current(self, call: Call) -> SavedMap:
        return self._shelf.current(call.path["map"], call.path["revision"])

    def _view(self, entry: SavedMap) -> dict[str, Any]:
        world = self._shelf.world(entry)
        view = views.map_view(entry, world)
        fair = self._last_fair_world(entry) if view["barred"] else None
        return view | {"can_mirror": bool(fair and mirroring.can_mirror(fair, world))}

    def _last_fair_world(self, entry: SavedMap) -> World | None:
        step = entry.last_fair_step
        return self._shelf.world(entry, step.revision) if step else None

    def _choices(self, call: Call) -> dict[str, Any]:
        return {
            "presets": {name: shipped.summary(path) for name, path in shipped.presets().items()},
            "players": [MIN_PLAYERS, MAX_PLAYERS],
            "nations": {
                "dom5": [player.nation for player in nations("dom5")],
                "dom6": [player.nation for player in nations("dom6")],
            },
            "themes": theme_names(),
            "phases": PHASES,
            "realms": list(Realm),
            "sizes": list(Size),
            "borders": list(BorderKind),
            "notices": self._presets.notices,
        }

    def _roll(self, call: Call) -> dict[str, Any]:
        form = call.form(RollForm)
        plan = self._presets.plan(form.preset, form.settings)

        def work(task: Task) -> dict[str, Any]:
            task.total = len(plan.steps_of(MAKING_PHASES)) + 1
            world = jobs.make_world(plan, Runner(task.begin))
            task.commit("save")
            return self._view(self._shelf.add(world, f"Rolled {world.name}", form.preset))

        return self._tasks.start(work, "Rolling")

    def _check(self, call: Call) -> None:
        form = call.form(RollForm)
        self._presets.plan(form.preset, form.settings)

    def _roll_candidates(self, call: Call) -> dict[str, Any]:
        form = call.form(RollForm)
        first = self._presets.plan(form.preset, form.settings).world.seed
        seeds = [(first + index) % (MAX_SEED + 1) for index in range(candidates.COUNT)]
        plans = [self._presets.plan(form.preset, form.settings | {"seed": seed}) for seed in seeds]

        def shelve(world: World) -> dict[str, Any]:
            entry = self._shelf.add(world, f"Rolled {world.name}", form.preset)
            return views.card(entry) | candidates.comparison(world)

        def work(task: Task) -> dict[str, Any]:
            worlds, failures = candidates.make_worlds(plans, task)
            task.commit("save")
            return {"candidates": [shelve(world) for world in worlds], "failures": failures}

        return self._tasks.start(work, f"Rolling {candidates.COUNT} maps")

    def _restore(self, call: Call) -> dict[str, Any]:
        return self._view(self._shelf.restore(call.path["map"]))

    def _open(self, call: Call) -> dict[str, Any]:
        world = reader.parse_world(call.body, "That file", self._presets.registry(None))
        drop_font(world)
        return self._view(self._shelf.add(world, f"Opened {world.name}"))

    def _thumbnail(self, call: Call) -> Response:
        entry = self._entry(call)
        if revision := call.path.get("revision"):
            return jpeg(self._pictures.thumbnail(entry, revision))
        latest = self._pictures.thumbnail(entry, entry.step.revision)
        return Response(latest, media_type="image/jpeg")

    def _patch(self, call: Call) -> Response:
        """The whole picture is right in any provinces that are asked for, and as quick."""
        return self._picture(call, call.form(PatchForm).winter)

    def _picture(self, call: Call, winter: bool) -> Response:
        revision, plane = call.path["revision"], call.path["plane"]
        return jpeg(self._pictures.picture(self._entry(call), revision, plane, winter))

    def _edit(self, call: Call) -> dict[str, Any]:
        entry = self._current(call)
        edit = parse_edit(call.form(EditForm).change)
        edited = apply_edit(self._shelf.world(entry), edit, self._presets.registry(entry.preset))
        return self._view(self._shelf.record(entry.id, entry.step.revision, *edited))

    def _travel(self, call: Call, steps: int) -> dict[str, Any]:
        return self._view(self._shelf.travel(call.path["map"], call.path["revision"], steps))

    def _rebalance(self, call: Call) -> dict[str, Any]:
        entry = self._current(call)

        def work(task: Task) -> dict[str, Any]:
            task.total = rebalancing.ATTEMPTS + 1
            world, registry = self._shelf.world(entry), self._presets.registry(entry.preset)
            edited = rebalancing.rebalance(
                world, lambda done: task.begin(f"search {done + 1}"), registry
            )
            task.commit("save")
            return self._record_with_changes(entry, edited)

        return self._tasks.start(work, "Rebalancing")

    def _mirror(self, call: Call) -> dict[str, Any]:
        entry = self._current(call)
        if not (fair := self._last_fair_world(entry)):
            raise Refusal("This map's history has no fair version to compare your edits with.")
        world, registry = self._shelf.world(entry), self._presets.registry(entry.preset)
        return self._record_with_changes(entry, mirroring.mirror(fair, world, registry))

    def _record_with_changes(self, entry: SavedMap, edited: Edited) -> dict[str, Any]:
        changes = changes_between(self._shelf.world(entry), edited.world)
        return self._view(self._shelf.record(entry.id, entry.step.revision, *edited, changes))

    def _world_file(self, call: Call) -> Response:
        return download(WORLD_FILE, self._shelf.world_file(self._current(call)).read_bytes())

    def _preset_file(self, call: Call) -> Response:
        entry = self._current(call)
        world = self._shelf.world(entry)
        return download(f"{world.name}.yaml", self._presets.text(world, entry.preset))

    def _export(self, call: Call) -> dict[str, Any]:
        return self._tasks.start(partial(self._exports.export, self._current(call)))

    def _exported_file(self, call: Call) -> Response:
        name = call.path["name"]
        return download(name, self._exports.file(self._current(call), name))

    def _install(self, call: Call) -> dict[str, Any]:
        entry, replace = self._current(call), call.form(InstallForm).replace
        return self._tasks.start(partial(self._exports.install, entry, replace=replace))
