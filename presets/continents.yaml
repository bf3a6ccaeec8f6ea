# Two to four continents, joined by necks of land.
players: 8
layout:
  free:
    shape: continents
    provinces: 16    # of land, for each player
    pitch: 124    # pixels across a province
    landmasses: joined    # or separate, with as many players on each
options:
  terrain: {shares: {deep_sea: 0.05, kelp: 0.015}}    # an ocean has few kelp forests
