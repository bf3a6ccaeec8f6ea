# Two planes of winding caves, with lakes, and a gate of its own for each player.
players: 8
layout:
  chunks:
    caves:
      provinces: 6    # for each player, on each lower plane
      gates: 1        # for each player
      flooded: 1      # for each player, on each lower plane
      planes: 2
    cave_thrones: true
