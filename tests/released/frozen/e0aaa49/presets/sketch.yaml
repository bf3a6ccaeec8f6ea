# A map that follows a picture: blue is sea, and a few other colours ask for terrains.
players: 8
wrap: none
layout:
  free:
    sketch: sketch.png    # a path from this preset's folder
options:
  terrain: {shares: {deep_sea: 0.05, kelp: 0.015}}    # an ocean has few kelp forests
