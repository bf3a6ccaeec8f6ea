# Plugin: six players, each with about as many ports nearby.
plugins: [../plugins/ports.py]
players: 6
fairness:
  limits: {ports: 1}
