# Plugin: a picture of province colours, their adjacencies and a height map, for other games.
plugins: [../plugins/bitmap.py]
players: 4
wrap: x
export: [svg, bitmap]
