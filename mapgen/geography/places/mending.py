"""Keeping a plane's places right after its land or its towns were edited."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mapgen.errors import InputError
from mapgen.geography.places import roads
from mapgen.geography.places.countryside import Countryside, countryside_of
from mapgen.geography.places.naming import Namer
from mapgen.geography.places.nature import find_nature
from mapgen.geography.places.towns import put_town
from mapgen.geometry import fields
from mapgen.model.places import Town
from mapgen.model.plane import Plane
from mapgen.model.world import World


def mend_places(world: World) -> None:
    """After an edit of terrains or borders. Only what the world's own stages made is made again."""
    plane, stages = world.surface, _stages(world)
    if not (stages or plane.towns or plane.countries):
        return
    countryside = countryside_of(world)
    _keep_towns_on_land(countryside)
    _keep_countries_on_land(plane)
    if "nature" in stages:
        find_nature(world, {})
    _lay_ways_again(world)
    if "place_names" in stages:
        Namer(world, fields.seeded(world.seed, "place_names")).name_places()


def move_town(world: World, town: Town, pixel: ArrayLike) -> None:
    """Its roads and lanes follow it. Raises InputError for a place where it cannot stand."""
    plane, spot = world.surface, world.surface.torus.wrap(pixel)
    countryside = countryside_of(world)
    if (spot < 0).any() or (spot >= plane.torus.size).any():
        raise InputError("a town cannot lie outside the map")
    if not countryside.shows_land(spot) or not countryside.province_at(spot).terrain.is_land:
        raise InputError("a town must lie on the land of a land province")
    for other in plane.towns:
        if other is not town and plane.torus.distance(spot, (other.x, other.y)) < 0.2 * plane.pitch:
            raise InputError(f"that is too near to {other.name or 'another town'}")
    put_town(countryside, town, spot)
    town.label_at = None
    keep_capitals_at_home(plane)
    _lay_ways_again(world)


def keep_capitals_at_home(plane: Plane) -> None:
    """A country without provinces is gone, and one that lost its capital takes its largest town."""
    plane.regions = [region for region in plane.regions if region.provinces]
    for country in plane.countries:
        own = [town for town in plane.towns if town.province in country.provinces]
        if country.capital not in own:
            country.capital = max(own, key=lambda town: town.population, default=None)


def _stages(world: World) -> dict[str, dict[str, Any]]:
    return {
        name: options for use in world.preset.get("places", []) for name, options in use.items()
    }


def _keep_towns_on_land(countryside: Countryside) -> None:
    plane = countryside.plane
    plane.remove_towns([town for town in plane.towns if not town.province.terrain.is_land])
    for town in plane.towns:
        spot = np.array([town.x, town.y], dtype=float)
        stands = countryside.shows_land(spot) and countryside.province_at(spot).terrain.is_land
        put_town(countryside, town, spot if stands else town.province.centre)


def _keep_countries_on_land(plane: Plane) -> None:
    """Flooded provinces leave their country, and drained ones join the commonest beside them."""
    was_water = {p for r in plane.regions if r.kind in ("ocean", "sea") for p in r.provinces}
    for country in plane.countries:
        country.provinces = [each for each in country.provinces if not each.terrain.is_water]
    owners = {province: country for country in plane.countries for province in country.provinces}
    for province in plane.provinces:
        if province in was_water and province.terrain.is_land and province not in owners:
            around = Counter(owners[each] for each in plane.neighbours(province) if each in owners)
            for country, _ in around.most_common(1):
                country.provinces.append(province)
    keep_capitals_at_home(plane)


def _lay_ways_again(world: World) -> None:
    if (options := _stages(world).get("roads")) is not None:
        roads.lay_ways(world, options.get("lanes", True), options.get("borders", True))
