"""A picture that follows edits is the one that painting the whole would give."""

import random

import numpy as np
import pytest

from mapgen.art.painters import raster
from mapgen.art.painters.retouching import Painting
from mapgen.editing import edits
from mapgen.editing.applying import apply_edit
from mapgen.editing.refusals import ends
from tests.editing.hands import edited_at_random, small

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


def test_a_river_is_repainted_all_the_way_down_and_most_of_the_map_is_not(monkeypatch):
    world = small("players=8", *LOBBY[1:])
    painting, painted = Painting.of(world, world.surface, winter=False), []
    paint_parts = raster.Artwork.paint_parts

    def noting(art, winter, boxes):
        painted.extend((right - left) * (bottom - top) for left, top, right, bottom in boxes)
        return paint_parts(art, winter, boxes)

    monkeypatch.setattr(raster.Artwork, "paint_parts", noting)
    river = next(each for each in world.surface.connections if each.kind == "river")
    world = apply_edit(world, edits.SetBorder(between=ends(river), kind="open")).world
    assert wrong_share(painting.retouched(world, world.surface), world, world.surface) == 0
    # A river with its banks crosses a few of the 128 provinces, and boxes round it waste some.
    assert 0 < sum(painted) < painting.image.width * painting.image.height / 3
