# A world for no game: 500 provinces at an exact size, as SVG, PNG and GeoJSON.
players: 0
game: none
wrap: none
layout:
  free:
    shape: continents
    total: 500    # up to 10000
    size: [4096, 2560]
options:
  terrain: {shares: {highland: 0.14, swamp: 0.04, waste: 0.09, deep_sea: 0.07, kelp: 0.005}}
  features: {ranges: 13%, passes: 30%, rivers: 18%}
  names: {invented: 100%}
