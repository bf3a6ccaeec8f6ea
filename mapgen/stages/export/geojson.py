"""The `geojson` stage: the provinces and the places, for web maps and GIS programs."""

from mapgen import Random, World, stage
from mapgen.exporting.geojson import GeoJsonOptions, write_geojson


@stage("export", requires=["borders"], provides=["geojson"])
def geojson(world: World, options: GeoJsonOptions, rng: Random) -> World:
    """Write a GeoJSON file of each plane's provinces, and another of its places if it has any."""
    write_geojson(world, options)
    return world
