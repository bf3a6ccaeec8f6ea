# A shaded physical map: no trees, peaks, fields or houses are drawn.
base: atlas
relief: 1.5
texture: 0.5
sprites: false
border_opacity: 0.6

colours:
  plains: '#a9bd7c'
  farm: '#d2cd7e'
  forest: '#5a8a54'
  highland: '#b3a07a'
  swamp: '#78a08a'
  waste: '#e3c998'
  light: '#fffcea'
  straw: '#c6c483'
  cliff: '#857f7c'
  pass: '#9a8f86'
  foothill: '#b5a583'
