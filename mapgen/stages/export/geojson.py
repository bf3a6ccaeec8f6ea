"""The `geojson` stage: the provinces and the places, for web maps and GIS programs."""

from typing import Literal

from mapgen import Options, Random, World, stage
from mapgen.exporting.geojson import write_geojson


class GeoJsonOptions(Options):
    units: Literal["degrees", "pixels"] = "degrees"
    """Degrees put the map's middle at 0, 0. Pixels count from its bottom-left corner."""


@stage("export", requires=["borders"], provides=["geojson"])
def geojson(world: World, options: GeoJsonOptions, rng: Random) -> World:
    """Write a GeoJSON file of each plane's provinces, and another of its places if it has any."""
    write_geojson(world, in_degrees=options.units == "degrees")
    return world
