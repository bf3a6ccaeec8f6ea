# Plugin: provinces stitched from a small library of quarter tiles.
plugins: [../plugins/quarter_tiles.py]
players: 8
tessellate: quarter_tiles
style: {bezier: {rounding: 0.1}}    # more would hide the tessellation's own shapes
