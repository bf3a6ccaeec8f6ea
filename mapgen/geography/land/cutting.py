"""Cutting an outline into a plane of provinces."""

import math

import networkx as nx
import numpy as np

from mapgen.errors import StageError
from mapgen.geography.land.centres import Centres
from mapgen.geography.land.linking import follow_the_ground, link_centres
from mapgen.geography.land.regions import Regions
from mapgen.geometry.mesh import Mesh
from mapgen.model.ground import Ground
from mapgen.model.invariants import tiling_problems
from mapgen.model.kinds import Terrain
from mapgen.model.plane import Plane
from mapgen.model.torus import Torus


def cut_plane(regions: Regions, centres: Centres, torus: Torus, ground: Ground) -> Plane | None:
    """None where these centres cannot be linked soundly."""
    plane = Plane(torus, ground=ground)
    scale = torus.size / regions.grid.size
    is_land = centres.regions < regions.masses
    # A landmass's provinces are to be alike, and a sea's as wide as their waters.
    means = (regions.areas / np.bincount(centres.regions))[centres.regions]
    extents = np.sqrt(np.where(is_land, means, centres.areas) * scale.prod()) / ground.pitch
    points = np.floor(centres.points * scale)
    for point, dry, extent in zip(points, is_land, extents, strict=True):
        plane.add_province(
            *point,
            terrain=Terrain.PLAINS if dry else Terrain.SEA,
            extent=round(max(float(extent), 0.5), 2),
        )
    if len(np.unique(points, axis=0)) < len(points):
        return None
    if not link_centres(plane, centres.on_the_frame):
        return None
    follow_the_ground(plane, regions.bodies[centres.regions].tolist())
    return plane if _can_be_tessellated(plane) else None


def land_pitch(regions: Regions, counts: list[int], torus: Torus) -> float:
    pixels = math.prod(torus.size) * float(regions.land.mean())
    return round(math.sqrt(pixels / sum(counts[: regions.masses])), 2)


def _can_be_tessellated(plane: Plane) -> bool:
    """Along an open edge, links can lie so that no borders fit them."""
    if all(plane.torus.wraps):
        return len(plane.triangles()) == 2 * len(plane.provinces)
    try:
        mesh = Mesh(plane)
    except StageError:
        return False
    for connection, border in zip(mesh.connections, mesh.borders(mesh.centroids), strict=True):
        connection.border = border
    # Short borders are lengthened later, when the corners are moved.
    is_sound = all("connections" in problem.path for problem in tiling_problems(plane))
    for connection in mesh.connections:
        connection.border = None
    return is_sound


def regions_gone_astray(plane: Plane, regions: list[int]) -> int:
    """How many links join two landmasses or two seas, and how many more pieces the land has."""
    alike = [(c.a.id, c.b.id) for c in plane.connections if not c.is_coast]
    within = nx.Graph(ends for ends in alike if regions[ends[0]] == regions[ends[1]])
    land = [province.id for province in plane.provinces if province.terrain.is_land]
    within.add_nodes_from(land)
    pieces = nx.number_connected_components(within.subgraph(land))
    joins = len(alike) - within.number_of_edges()
    return int(joins + pieces - len({regions[each] for each in land}))
