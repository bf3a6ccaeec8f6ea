# One landmass in an ocean.
players: 8
layout:
  free:
    shape: continent
    provinces: 16    # of land, for each player
