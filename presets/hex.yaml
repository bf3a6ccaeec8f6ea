# Plugin: six players on a honeycomb, where every province has six neighbours.
plugins: [../plugins/hex.py]
players: 6
layout: hex
fairness: {ring: 6}
style:
  bezier: {roughness: 0.25}
