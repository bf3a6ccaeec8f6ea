# Two players on a roomy map, with three thrones each.
players: 2
layout:
  chunks:
    size: [5, 5]
    thrones: 3
