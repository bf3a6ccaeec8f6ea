# Plugin: provinces drawn as fans through the midpoints of their connections.
plugins: [../plugins/fan.py]
players: 8
tessellate: fan
