# Even colours and a few signs in each province: small files, and a clean base to paint over.
base: atlas
relief: 0
texture: 0
density: 0.12
outline: 0.6

colours:
  plains: '#c3d48c'
  farm: '#ecd474'
  forest: '#6fa060'
  highland: '#bba27a'
  swamp: '#86a08c'
  waste: '#f0dcb4'
  sea: '#6aaacb'
  deep_sea: '#3f76a6'
  kelp: '#55a8a4'
  gorge: '#365a88'
  shallows: '#9bd0de'
  river: '#6fb8dc'
