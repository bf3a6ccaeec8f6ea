# Plugin: a complete game for TripleA, the free war game.
plugins: [../plugins/triplea]
players: 4
game: none
wrap: x
layout:
  free: {shape: continents, provinces: 14, pitch: 190, thrones: 2}
populate: [terrain, features, balance, triplea_incomes, names]
options:
  terrain: {shares: {deep_sea: 0.05, kelp: 0}}
fairness: {play: false}
export: [triplea, preview]
validate: [triplea_readback]
