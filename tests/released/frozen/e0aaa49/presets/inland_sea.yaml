# Land all round a great sea.
players: 8
layout:
  free:
    shape: inland_sea
    provinces: 16    # of land, for each player
