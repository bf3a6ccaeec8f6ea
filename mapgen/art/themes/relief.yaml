# A shaded physical map: no trees, peaks, fields or houses are drawn.
base: atlas
relief: 1.5
texture: 0.5
sprites: false
border_opacity: 0.6

colours:
  plains: '#a9bd7c'
  farm: '#cfc878'
  forest: '#5a8a54'
  highland: '#b3a07a'
  swamp: '#6f9484'
  waste: '#e3c998'
  pass: '#a8917a'
  foothill: '#b5a583'
