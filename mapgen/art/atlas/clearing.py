"""The sprites that make way for an atlas's marks and letters."""

from dataclasses import replace

import numpy as np
import shapely
from numpy.typing import ArrayLike

from mapgen.art.atlas import towns
from mapgen.art.atlas.description import Figure, PlacedLabel
from mapgen.art.atlas.page import Page
from mapgen.art.painters.lettering import BASELINE
from mapgen.art.scene.description import Scene
from mapgen.art.scene.plantings import middle_of
from mapgen.art.scene.sprites import buildings, drylands, plants
from mapgen.model.places import Town
from mapgen.model.torus import Points

_SETTLEMENTS = (buildings.town, buildings.village, buildings.cottage)
_PLANTS = (plants.__name__, drylands.__name__)
_SETTLEMENT_RADIUS, _PLANT_RADIUS = 20, 4  # before they are scaled


def settlement_radius(scene: Scene, page: Page) -> float:
    """How far a town's houses reach. It is 0 where its mark is so large that it replaces them."""
    reach = _SETTLEMENT_RADIUS * scene.context.sprite_unit
    return reach if towns.TOWN.radius * page.point < 0.25 * reach else 0


def cleared(
    scene: Scene, page: Page, marks: list[Figure], left_out: list[Town], labels: list[PlacedLabel]
) -> Scene:
    """Without the trees under letters, and the houses of towns that are left out or under marks."""
    unit, hidden = scene.context.sprite_unit, set()
    replaced = [] if settlement_radius(scene, page) else [each.town for each in marks if each.town]
    if replaced or left_out:
        spots = page.place([(town.x, town.y) for town in replaced + left_out])
        houses = [i for i, each in enumerate(scene.sprites) if each.sprite.kind in _SETTLEMENTS]
        hidden |= _within(scene, page, houses, shapely.points(spots), _SETTLEMENT_RADIUS * unit)
    # A province's name is no reason to hide the trees that tell its terrain.
    if labels := [each for each in labels if each.kind != "province"]:
        lines = [(label, baseline) for label in labels for _, baseline in label.lines]
        letters = [shapely.LineString(baseline + _up(label)) for label, baseline in lines]
        reaches = [0.42 * label.size + _PLANT_RADIUS * unit for label, _ in lines]
        trees = [
            i for i, each in enumerate(scene.sprites) if each.sprite.kind.__module__ in _PLANTS
        ]
        hidden |= _within(scene, page, trees, letters, reaches)
    if not hidden:
        return scene
    shown = np.delete(np.arange(len(scene.sprites)), list(hidden))
    return replace(scene, standing=scene.standing[shown])


def _up(label: PlacedLabel) -> Points:
    """From a baseline to the middle of its letters."""
    return np.multiply([np.sin(label.turn), -np.cos(label.turn)], BASELINE * label.size)


def _within(
    scene: Scene, page: Page, indexes: list[int], shapes: ArrayLike, reach: ArrayLike
) -> set[int]:
    """Those of these sprites whose middles lie within reach of a shape."""
    sprites = [scene.sprites[index] for index in indexes]
    heights = {kind: middle_of(kind) for kind in {each.sprite.kind for each in sprites}}
    middles = np.reshape([(x, y - heights[s.kind] * by) for s, x, y, by in sprites], (-1, 2))
    _, found = shapely.STRtree(shapely.points(page.place(middles))).query(shapes, "dwithin", reach)
    return {indexes[each] for each in found.tolist()}
