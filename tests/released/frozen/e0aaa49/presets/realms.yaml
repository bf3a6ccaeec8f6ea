# Plugin: a political map of six countries, as a picture with their names.
plugins: [../plugins/realms.py]
players: 6
wrap: none
theme: parchment
style: [bezier, realms]
export: [svg, png]
