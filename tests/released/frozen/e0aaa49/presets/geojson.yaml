# The provinces as GeoJSON, for web maps and GIS programs.
players: 4
export: [svg, preview, geojson]
