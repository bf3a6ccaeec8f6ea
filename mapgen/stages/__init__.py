"""The built-in stages, a folder for each phase."""

# Like entry points, so that a build imports only the stages that its preset names.
BUILT_IN = {
    "chunks": "mapgen.stages.layout.chunks",
    "free": "mapgen.stages.layout.free",
    "terrain": "mapgen.stages.populate.terrain",
    "features": "mapgen.stages.populate.features",
    "balance": "mapgen.stages.populate.balance",
    "names": "mapgen.stages.populate.names",
    "climate": "mapgen.stages.populate.climate",
    "sites": "mapgen.stages.populate.sites",
    "scenario": "mapgen.stages.populate.scenario",
    "centroid": "mapgen.stages.tessellate.centroid",
    "voronoi": "mapgen.stages.tessellate.voronoi",
    "bezier": "mapgen.stages.style.bezier",
    "nature": "mapgen.stages.places.nature",
    "towns": "mapgen.stages.places.towns",
    "countries": "mapgen.stages.places.countries",
    "roads": "mapgen.stages.places.roads",
    "place_names": "mapgen.stages.places.place_names",
    "dominions": "mapgen.stages.export.dominions",
    "svg": "mapgen.stages.export.svg",
    "preview": "mapgen.stages.export.preview",
    "png": "mapgen.stages.export.png",
    "geojson": "mapgen.stages.export.geojson",
    "heightmap": "mapgen.stages.export.heightmap",
    "workshop": "mapgen.stages.export.workshop",
    "readback": "mapgen.stages.validate.readback",
    "grid": "mapgen.stages.validate.grid",
}
OPTIONAL = {"climate": "populate", "sites": "populate", "workshop": "export"}
"""These join the end of their phase when a preset's `options` names them."""
