"""What the routes of the map page share."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any

from mapgen.editing.applying import Edited
from mapgen.editing.changes import Change, changes_between
from mapgen.editing.differences import Difference
from mapgen.model.world import World
from mapgen.studio import views
from mapgen.studio.history import SavedMap
from mapgen.studio.presets import Presets
from mapgen.studio.store import MapStore
from mapgen.studio.symmetry import last_symmetric_world
from mapgen.studio.tasks import Task, Tasks
from mapgen.studio.uploads import Uploads
from mapgen.studio.web import Call

AT_REVISION = "/api/maps/{map}/{revision}"
"""Such an address acts only if the map is still at that revision."""


class StudioServices:
    def __init__(self, folder: Path, plugins: Sequence[Path]) -> None:
        self.uploads, self.tasks = Uploads(folder), Tasks()
        self.presets = Presets(plugins, self.uploads)
        self.store = MapStore(folder, self.presets.registry)

    def entry(self, call: Call) -> SavedMap:
        return self.store.entry(call.path["map"])

    def current(self, call: Call) -> SavedMap:
        return self.store.current(call.path["map"], call.path["revision"])

    def view(self, entry: SavedMap) -> dict[str, Any]:
        view = views.map_view(entry, self.store.world(entry))
        return view | {"can_mirror": last_symmetric_world(self.store, entry) is not None}

    def record(
        self,
        entry: SavedMap,
        edited: Edited,
        was_asked: Callable[[Difference], bool] = lambda each: False,
    ) -> dict[str, Any]:
        """Add a step to a map's history, with all that it changed beyond what was asked."""
        world, summary, details = edited
        changes = [Change(0, (), text) for text in details]
        changes += changes_between(self.store.world(entry), world, was_asked)
        return self.view(self.store.record(entry.id, entry.step.revision, world, summary, changes))

    def start_step(
        self,
        entry: SavedMap,
        rework: Callable[[World], Edited],
        title: str,
        asked: Collection[str] | Callable[[Difference], bool] = (),
    ) -> dict[str, Any]:
        """A task that adds one step. `asked` has the model's fields that it is meant to change."""

        def was_asked(each: Difference) -> bool:
            return asked(each) if callable(asked) else not each.place and each.field in asked

        def work(task: Task) -> dict[str, Any]:
            world = self.store.world(entry)
            with task.interruptible():
                edited = rework(world)
            task.commit("save")
            return self.record(entry, edited, was_asked)

        return self.tasks.start(work, title)
