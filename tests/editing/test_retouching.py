"""A picture that follows edits is the one that painting the whole would give."""

import gc
import random
import weakref
from contextlib import suppress

import numpy as np
import pytest

from mapgen.art.painters import raster
from mapgen.art.painters.retouching import Appearance, Painting
from mapgen.art.scene.comparing import differences
from mapgen.editing import edits
from mapgen.editing.applying import apply_edit
from mapgen.editing.refusals import Refusal, ends
from mapgen.model.kinds import BorderKind, Climate, Size, Terrain
from tests.editing.hands import edited_at_random, small
from tests.places.atlases import atlas

LOBBY = ("players=[{}, {}, {}, {realm: cave}]", "populate=[terrain, features]", "theme=atlas")
FREE = ("players=[{}, {}, {}]", "wrap=none", "layout={free: {shape: continent, pitch: 80}}")


def wrong_share(painting, world, plane):
    whole = np.asarray(raster.paint(world, plane), dtype=np.int16)
    # The ground's colours come in steps of 4, and a rounding may tip one over.
    return (np.abs(whole - np.asarray(painting.image)).max(axis=2) > 12).mean()


@pytest.mark.parametrize(("changes", "index"), [((), 0), ((), 1), (FREE, 0)])
def test_a_run_of_edits_leaves_no_stale_patch(changes, index):
    world, chance = small(*LOBBY, *changes), random.Random(1)
    first = painting = Painting.of(world, world.planes[index], winter=False)
    for _ in range(4):
        world = edited_at_random(world, chance, 2)
        painting = painting.retouched(world, world.planes[index])
    # A moved centre warms the whole map a shade, which turns a tree or two; a province is 2%.
    assert wrong_share(painting, world, world.planes[index]) < 0.0005
    # Ten times that, or the edits were too slight to show a stale patch.
    assert wrong_share(first, world, world.planes[index]) > 0.005


def each_kind_of_edit(plane, chance):
    """For each, a function that gives such an edit at a random place."""

    def somewhere(edit, **fields):
        return lambda: edit(province=chance.choice(plane.provinces).id, **fields)

    def border(kind):
        return lambda: edits.SetBorder(between=ends(chance.choice(plane.connections)), kind=kind)

    def move():
        province = chance.choice(plane.provinces)
        return edits.MoveCentre(province=province.id, x=province.x + 20, y=province.y - 15)

    terrains = [each for each in Terrain if each != Terrain.WALL]
    return [
        *(somewhere(edits.SetTerrain, terrain=each) for each in terrains),
        *(somewhere(edits.SetSize, size=each) for each in (Size.SMALL, Size.LARGE)),
        *(somewhere(edits.SetMarks, climate=each) for each in (Climate.COLDER, Climate.WARMER)),
        lambda: edits.Paint(
            provinces=chance.sample(range(len(plane.provinces)), 3), terrain="farm"
        ),
        *map(border, BorderKind),
        move,
        lambda: edits.Flip(between=ends(chance.choice(plane.connections))),
    ]


def with_a_new_look(world, edit):
    for _ in range(200):
        with suppress(Refusal):
            edited = apply_edit(world, edit()).world
            if Appearance.of(edited, edited.surface) != Appearance.of(world, world.surface):
                return edited
    raise LookupError("no such edit changes this world")


@pytest.mark.parametrize(("theme", "winter"), [("atlas", True), ("flat", False)])
def test_after_each_kind_of_edit_the_scene_and_the_picture_are_the_fresh_ones(theme, winter):
    world = small("players=2", LOBBY[1], f"theme={theme}")
    painting = Painting.of(world, world.surface, winter)
    for edit in each_kind_of_edit(world.surface, random.Random(2)):
        world, before = with_a_new_look(world, edit), np.array(painting.image)
        painting, fresh = (
            painting.retouched(world, world.surface),
            raster.artwork(world, world.surface),
        )
        assert painting._scene.sprites == fresh.scene.sprites
        assert len(differences(painting._scene, fresh.scene, winter)) == 0
        now = np.asarray(painting.image)
        # An unseen change of the ground is left, and may tip a step of light and of colour.
        assert np.abs(np.asarray(fresh.paint(winter), np.int16) - now).max() <= 16
        for left, top, right, bottom in painting.repainted:
            before[top:bottom, left:right] = now[top:bottom, left:right]
        assert np.array_equal(before, now)


def test_a_moved_town_is_repainted_with_its_roads():
    plane = atlas().surface
    first, road = Painting.of(atlas(), plane, winter=False), plane.roads[0]
    x, y = map(int, plane.torus.wrap(road.line[len(road.line) // 3]))
    place = {"index": plane.places.index(road.a), "name": road.a.name}
    world = apply_edit(atlas(), edits.MoveTown(place=place, x=x, y=y)).world
    assert wrong_share(first, world, world.surface) > 0
    assert wrong_share(first.retouched(world, world.surface), world, world.surface) == 0


def test_a_painting_does_not_keep_the_ones_before_it():
    world = small(*LOBBY)
    painting = Painting.of(world, world.surface, winter=False)
    memory = painting._scene.context.memory
    first, results = weakref.ref(painting._scene.context.land), len(memory._results)
    for edit in each_kind_of_edit(world.surface, random.Random(3))[-2:-1] * 6:
        world = with_a_new_look(world, edit)
        painting = painting.retouched(world, world.surface)
    gc.collect()
    assert first() is None
    assert len(painting._scene.context.memory._results) < 1.2 * results


def test_a_cave_on_the_surface_shows_only_near_its_province():
    world = small("players=8", *LOBBY[1:])
    painting = Painting.of(world, world.surface, winter=False)
    cave = each_kind_of_edit(world.surface, random.Random(1))[list(Terrain).index(Terrain.CAVE)]
    world = with_a_new_look(world, cave)
    boxes = painting.retouched(world, world.surface).repainted
    assert 0 < area_of(boxes) < area_of(painting.repainted) / 4


def area_of(boxes):
    return sum((right - left) * (bottom - top) for left, top, right, bottom in boxes)


def test_a_river_is_repainted_all_the_way_down_and_most_of_the_map_is_not():
    world = small("players=8", *LOBBY[1:])
    first = Painting.of(world, world.surface, winter=False)
    river = next(each for each in world.surface.connections if each.kind == "river")
    world = apply_edit(world, edits.SetBorder(between=ends(river), kind="open")).world
    painting = first.retouched(world, world.surface)
    assert wrong_share(painting, world, world.surface) == 0
    # A river with its banks crosses a few of the 128 provinces, and boxes round it waste some.
    assert 0 < area_of(painting.repainted) < area_of(first.repainted) / 3
