"""Presets, finding stages, running them, and publishing the output folder."""
