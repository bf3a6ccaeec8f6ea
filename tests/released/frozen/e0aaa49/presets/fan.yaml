# Plugin: provinces drawn as fans through the midpoints of their connections.
plugins: [../plugins/fan.py]
players: 8
tessellate: fan
style: {bezier: {rounding: 0.1}}    # more would hide the tessellation's own shapes
