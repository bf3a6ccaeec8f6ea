"""The `geojson` stage is built in. This file serves the presets that name it as a plugin."""

from mapgen.stages.export.geojson import geojson

__all__ = ["geojson"]
