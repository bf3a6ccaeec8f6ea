"""A political map: the land nearest to each capital becomes its player's country."""

import colorsys

import networkx as nx
from pydantic import Field

from mapgen import Options, Plane, Province, Random, Region, Shape, World, stage

GOLDEN_TURN = 0.382  # hues this far apart differ well, however many there are


class RealmOptions(Options):
    opacity: float = Field(0.22, ge=0, le=1)
    """How strongly the ground is tinted."""
    names: bool = True
    """Name each country after its nation, or else its capital."""
    in_game: bool = False
    """Tint the game's own picture too, which tells everyone the starts."""


@stage("style", requires=["borders", "players"])
def realms(world: World, options: RealmOptions, rng: Random) -> World:
    """Make a country of the provinces nearest to each capital."""
    for plane in world.planes:
        for capital, members in nearest_provinces(plane).items():
            number = capital.start or 0
            name = world.players[number].nation or capital.name or f"Realm {number + 1}"
            for province in members:
                province.data["realm"] = name
            country = Region(kind="country", provinces=members, colour=colour(number))
            country.name = name[:200] if options.names else ""
            # A game's picture shows no regions, so there the tint must be a drawing.
            country.opacity = 0 if options.in_game else options.opacity
            for outline, *holes in plane.polygons(members) if options.in_game else ():
                rings = [ring.tolist() for ring in holes]
                tint = Shape(outline.tolist(), country.colour, holes=rings, on_ground=True)
                tint.opacity = options.opacity
                plane.draw(tint)
            plane.regions.append(country)
    return world


def nearest_provinces(plane: Plane) -> dict[Province, list[Province]]:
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


def colour(number: int) -> str:
    channels = colorsys.hls_to_rgb(number * GOLDEN_TURN % 1, 0.5, 0.5)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()
