# Eight players with exactly the same land and people, in different shapes.
players: 8
populate:
  - terrain
  - features
  - balance:
      symmetry: exact
      populations: true    # the game does not roll them
      strict: true
      limits: {reach: 0, territory: 0, worth: 0}
  - names
