# Plugin: the provinces as GeoJSON, for web maps and GIS programs.
plugins: [../plugins/geojson.py]
players: 4
wrap: none
export: [svg, preview, geojson]
