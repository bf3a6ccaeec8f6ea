# Eight players with exactly the same land and people, in different shapes.
players: 8
fairness:
  strict: true
  limits: {reach: 0, territory: 0, worth: 0}
options:
  balance:
    symmetry: exact
