# Plugin: an island for each of six players, parted by straits.
plugins: [../plugins/islands.py]
players: 6
layout:
  chunks: {size: [5, 5]}
populate:
  - terrain:
      shares: {sea: 0, deep_sea: 0, kelp: 0}    # the straits are sea enough
  - islands
  - features
  - balance
  - names
