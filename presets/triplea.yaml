# Plugin: a complete game for TripleA, the free war game.
plugins: [../plugins/triplea]
players: 4
game: none
wrap: both
layout:
  free: {shape: auto, provinces: 14, pitch: 190, thrones: 2}
populate: [terrain, features, balance, triplea_incomes, names]
options:
  terrain: {shares: {deep_sea: 0.05, kelp: 0}}
fairness:
  # TripleA has no seasons, resources or terrain effects, and its incomes are whole coins.
  ignore: [shut_reach, shut_throne, shut_territory, ring_resources, resources, variety,
           opening, opening_provinces, opening_unseen]
  limits: {worth: 6%, exposure: 10%}
export: [triplea, preview]
validate: [triplea_readback]
