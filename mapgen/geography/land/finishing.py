"""What the surface that was chosen gets once its players are seated: heights, coast, terrains."""

from dataclasses import replace

import numpy as np

from mapgen.geography.land.coasts import fine_coast
from mapgen.geography.land.heights import heights_of
from mapgen.geography.land.inputs.palette import PAINTS, PLAIN
from mapgen.geography.land.inputs.sketches import Sketch
from mapgen.geography.land.sketch_warnings import sketch_warnings
from mapgen.geography.land.spec import LandSpec
from mapgen.geography.land.surfaces import Surface
from mapgen.geography.seating import fit_rings
from mapgen.geometry.relaxing import relax
from mapgen.model.ground import as_levels
from mapgen.model.plane import Plane
from mapgen.model.stage import Random
from mapgen.model.world import World

_PAINTED = 0.4  # of the ground round a centre, for its province to take that terrain
_AROUND = np.array([(x, y) for x in (-0.3, 0, 0.3) for y in (-0.3, 0, 0.3)])  # in pitches


def finish_surface(world: World, spec: LandSpec, surface: Surface, rng: Random) -> None:
    plane = surface.plane
    for province in surface.marked:
        province.pinned = province.start is not None
    fit_rings(world, plane, rng)
    relax(plane)
    assert plane.ground
    heights = heights_of(surface.regions, spec.sketch, rng)
    shore = fine_coast(surface.regions, spec.sketch, heights, plane, rng)
    plane.ground = replace(plane.ground, levels=as_levels(heights), shore=shore)
    _take_elevations(plane)
    if spec.sketch:
        _take_terrains(plane, spec.sketch)
        plane.ground = replace(plane.ground, source=spec.sketch.source())
        for warning in sketch_warnings(surface):
            world.warn(warning)


def _take_elevations(plane: Plane) -> None:
    """The mean height of the ground round each centre."""
    assert plane.ground
    centres = np.array([province.centre for province in plane.provinces])
    around = plane.ground.heights(plane.torus, centres[:, None] + _AROUND * plane.pitch)
    for province, heights in zip(plane.provinces, around, strict=True):
        own = heights.clip(0.01) if province.terrain.is_land else heights.clip(max=-0.01)
        province.elevation = round(float(own.mean()), 2)


def _take_terrains(plane: Plane, sketch: Sketch) -> None:
    size = np.array(sketch.paints.shape[::-1])
    for province in plane.provinces:
        spots = plane.torus.wrap(province.centre + _AROUND * plane.pitch) / plane.torus.size
        columns, rows = (spots * size).astype(np.intp).clip(0, size - 1).T
        counts = np.bincount(sketch.paints[rows, columns], minlength=len(PAINTS))
        counts[PLAIN] = 0
        terrain = PAINTS[counts.argmax()].terrain
        if terrain and province.terrain.is_land and counts.max() >= _PAINTED * len(_AROUND):
            province.terrain, province.sketched = terrain, True
