"""The studio's data folders that the releases left."""

import shutil

import pytest

from mapgen.studio.store import MapStore
from tests.released.using import RELEASES, expected


def shown(world):
    plane = world.surface
    return {
        "name": world.name,
        "seed": world.seed,
        "provinces": [f"{p.name}: {p.terrain}, {p.size}" for p in plane.provinces],
        "borders": " ".join(f"{c.a.id}-{c.b.id}:{c.kind}" for c in plane.connections),
        "pinned": [p.id for p in plane.provinces if p.pinned],
    }


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_kept_map_opens_with_every_step_of_its_history(release, tmp_path):
    history = expected(release)["studio"]
    store = MapStore(shutil.copytree(release / "studio", tmp_path / "studio"))
    (entry,) = store.entries()
    assert (entry.id, entry.position) == (history["id"], history["position"])
    for step, was in zip(entry.steps, history["steps"], strict=True):
        now = shown(store.world(entry, step.revision)) | {"summary": step.summary}
        assert now == {key: was[key] for key in now}
        assert step.players == 2
