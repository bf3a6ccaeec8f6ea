# Plugin: a parchment map for four players, with a compass rose.
plugins: [../plugins/compass.py]
players: 4
theme: parchment
style: [bezier, compass]
