# Plugin: the map for the Tiled editor and the game engines that read it.
plugins: [../plugins/tiled.py]
players: 4
wrap: none
export: [svg, preview, tiled]
