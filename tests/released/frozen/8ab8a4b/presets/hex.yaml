# Plugin: six players on a honeycomb, where every province has six neighbours.
plugins: [../plugins/hex.py]
players: 6
layout: hex
populate:
  - terrain
  - features
  - balance: {ring: 6}
  - names
style:
  bezier: {roughness: 0.25}
