# Five players with equal chunks, on a tilted lattice.
players: 5
