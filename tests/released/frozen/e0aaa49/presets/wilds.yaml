# Wild country of lakes and seas that wraps both ways, with no lattice to count on.
players: 8
layout:
  free:
    shape: wilds
    provinces: 16    # of land, for each player
