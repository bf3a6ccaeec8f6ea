"""Finding, in a map's history, the version since which its edits can be repeated for all."""

from collections.abc import Hashable

from mapgen.editing import mirroring
from mapgen.model.world import World
from mapgen.studio.cache import SharedCache
from mapgen.studio.history import RESEATED, HistoryStep, SavedMap
from mapgen.studio.store import MAX_STEPS, MapStore

# By revision, so that an edit need not read the whole history again.
_asymmetries: SharedCache[set[Hashable]] = SharedCache(2 * MAX_STEPS)


def is_symmetric(store: MapStore, entry: SavedMap) -> bool:
    return _last_symmetric_step(store, entry) is entry.step


def last_symmetric_world(store: MapStore, entry: SavedMap) -> World | None:
    """None if the map is symmetric now, or if repeating edits could not make it so."""
    step = _last_symmetric_step(store, entry)
    return store.world(entry, step.revision) if step and step is not entry.step else None


def _last_symmetric_step(store: MapStore, entry: SavedMap) -> HistoryStep | None:
    world = store.world(entry)
    if not mirroring.has_exact_symmetry(world):
        return None

    def asymmetries(revision: str) -> set[Hashable]:
        return _asymmetries.get(
            revision, lambda: mirroring.asymmetries(store.world(entry, revision))
        )

    # A scenario or a nation's own wishes may have made twins differ from the start.
    accepted = asymmetries(entry.steps[0].revision)
    for step in reversed(entry.steps[: entry.position + 1]):
        if asymmetries(step.revision) <= accepted:
            return step if mirroring.can_mirror(store.world(entry, step.revision), world) else None
        if step.summary.startswith(("Rebalanced", RESEATED)):  # those changes are not the user's
            break
    return None
