# Twelve players in staggered rows, so that each has six neighbours.
players: 12
layout:
  chunks:
    stagger: 2
