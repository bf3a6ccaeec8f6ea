# Eight early-age nations, with one in the sea, one in the caves and one on a coast.
players:
  - EA Ulm
  - EA Arcoscephale
  - EA Caelum
  - EA C'tis
  - EA Hinnom
  - EA Berytos    # coast
  - EA R'lyeh     # sea
  - EA Agartha    # caves
