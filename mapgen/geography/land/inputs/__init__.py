"""Lands that a host brings: drawings, heightmaps and GeoJSON coasts."""
