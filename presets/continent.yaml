# One landmass in an ocean.
players: 8
layout:
  free:
    shape: continent
    provinces: 16    # of land, for each player
    pitch: 132    # pixels across a province
options:
  terrain: {shares: {deep_sea: 0.05, kelp: 0.015}}    # an ocean has few kelp forests
