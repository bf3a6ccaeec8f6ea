"""The numbers that the game gives to provinces."""

from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.world import World


def scan_order(plane: Plane) -> list[Province]:
    """The provinces as the game meets their white pixels: bottom row first, left to right."""
    return plane.in_number_order()


def numbers(plane: Plane) -> list[int]:
    """The plane's own number for each province, from 1, by province id."""
    found = [0] * len(plane.provinces)
    for number, province in enumerate(scan_order(plane), 1):
        found[province.id] = number
    return found


def province_numbers(world: World) -> dict[Province, int]:
    """The game's number of each province, counted on over the planes. Centres decide it."""
    ordered = [province for plane in world.planes for province in scan_order(plane)]
    return {province: number for number, province in enumerate(ordered, 1)}
