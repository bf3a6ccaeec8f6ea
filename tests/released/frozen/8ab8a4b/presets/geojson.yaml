# Plugin: the provinces as GeoJSON, for web maps and GIS programs.
plugins: [../plugins/geojson.py]
players: 4
export: [svg, preview, geojson]
