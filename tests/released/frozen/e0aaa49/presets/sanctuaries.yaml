# A scenario: amazons hold each throne site in a tower, between a frozen land and a hot one.
players: 6

options:
  climate: {colder: 20%, warmer: 20%}
  sites: {each: 1}          # one province rich in magic sites for each player

scenario:
  - pick: thrones
    many_sites: true
    site_paths: [astral, air]

  - pick: [thrones, plains, farm, forest, highland, swamp, waste]    # those on dry land
    poptype: 40             # whoever takes it can recruit Crystal Amazons
    fort: 24                # a wizard's tower
    lab: true
    defenders:              # on top of the game's own guards
      - commander: Crystal Sorceress
        bodyguards: {Pegasus Rider: 5}
      - commander: Crystal Priestess
        units: {Pegasus Rider: 20}

  - pick: swamp
    site_paths: [death, nature]
  - pick: waste
    site_paths: [fire, blood]

  - commands: [nohomelandnames]    # capitals keep the names on the preview
