# A disciple game: four teams of two, with allies side by side.
players:
  - {team: 1}    # add nations like this: {nation: MA Ulm, team: 1}
  - {team: 1}
  - {team: 2}
  - {team: 2}
  - {team: 3}
  - {team: 3}
  - {team: 4}
  - {team: 4}
