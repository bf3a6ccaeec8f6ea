"""A political map: each capital's nearest land becomes a tinted country with a curved name."""

import colorsys

import networkx as nx
import numpy as np
import shapely
from numpy.typing import NDArray
from pydantic import Field

from mapgen import Label, Options, Plane, Province, Random, Shape, World, stage

GOLDEN_TURN = 0.382  # hues this far apart differ well, however many there are
LETTER_WIDTH = 0.8  # of a capital with its spacing, in sizes


class RealmOptions(Options):
    opacity: float = Field(0.22, ge=0, le=1)
    """How strongly the ground is tinted."""
    names: bool = True
    """Write each country's name across it: its nation's, or else its capital's."""


@stage("style", requires=["borders"])
def realms(world: World, options: RealmOptions, rng: Random) -> World:
    """Tint the provinces nearest to each capital, and write the country's name across them."""
    for plane in world.planes:
        labels = []
        for capital, members in countries(plane).items():
            number = capital.start or 0
            name = world.players[number].nation or capital.name or f"Realm {number + 1}"
            for province in members:
                province.data["realm"] = name
            tint, ink = colour(number, 0.5), colour(number, 0.2)
            pieces = plane.polygons(members)
            for piece in pieces:
                outline, *holes = (ring.tolist() for ring in piece)
                plane.draw(
                    Shape(outline, tint, opacity=options.opacity, holes=holes, on_ground=True)
                )
                # A band just inside the frontier, so that both neighbours show theirs.
                inner = shapely.Polygon(outline, holes).buffer(-0.035 * plane.pitch).simplify(0.5)
                for ring in shapely.get_rings(shapely.get_parts(inner)):
                    band = shapely.get_coordinates(ring)
                    plane.draw(
                        Shape(band, None, tint, 0.05 * plane.pitch, True, 0.7, on_ground=True)
                    )
            labels.append(name_across(plane, pieces[0][0], name.upper()[:60], ink))
        if options.names:
            plane.draw(*labels)
    return world


def countries(plane: Plane) -> dict[Province, list[Province]]:
    """Each province goes to the nearest capital whose armies can walk or swim there."""
    ways = nx.Graph()
    ways.add_nodes_from(plane.provinces)
    for each in plane.connections:
        if not each.is_coast and not each.impassable:
            ways.add_edge(each.a, each.b, weight=plane.distance(each.a, each.b))
    capitals = [province for province in plane.provinces if province.start is not None]
    found: dict[Province, list[Province]] = {capital: [] for capital in capitals}
    if capitals:
        for province, path in nx.multi_source_dijkstra_path(ways, capitals).items():
            found[path[0]].append(province)
    return found


def colour(number: int, lightness: float) -> str:
    channels = colorsys.hls_to_rgb(number * GOLDEN_TURN % 1, lightness, 0.5)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


def name_across(plane: Plane, outline: NDArray[np.float64], name: str, ink: str) -> Label:
    """Along the parabola that best fits the country's inside, lengthways but never too steep."""
    corner, far = outline.min(axis=0), outline.max(axis=0)
    grid = corner + np.mgrid[0:1:30j, 0:1:30j].reshape(2, -1).T * (far - corner)
    inside = grid[shapely.contains_xy(shapely.Polygon(outline), *grid.T)]
    middle = inside.mean(axis=0)
    (wide, skew), (_, tall) = np.cov((inside - middle).T)
    turn = np.clip(np.arctan2(2 * skew, wide - tall) / 2, -0.6, 0.6)
    axes = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    along, aside = axes @ (inside - middle).T
    steps = np.linspace(np.quantile(along, 0.07), np.quantile(along, 0.93), 25)
    path = middle + np.column_stack([steps, np.polyval(np.polyfit(along, aside, 2), steps)]) @ axes
    size = min(np.ptp(steps) / (LETTER_WIDTH * len(name)), 0.36 * plane.pitch)
    return Label.along(name, path.tolist(), float(np.clip(size, 4, 200)), ink)
