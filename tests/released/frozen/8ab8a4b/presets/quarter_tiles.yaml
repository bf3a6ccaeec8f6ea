# Plugin: provinces stitched from a small library of quarter tiles.
plugins: [../plugins/quarter_tiles.py]
players: 8
tessellate: quarter_tiles
