# Eight land players on a map that wraps both ways, with every phase spelled out.
#
#   mapgen build presets/8player.yaml
#
# Every value here is the default. `mapgen stages NAME` lists all of a stage's options.
# Add `seed: 123` to get the same map again, and `name: Myworld` to choose its name.

players: 8      # or a list, such as [EA Ulm, {nation: EA Agartha}, {realm: sea}, {}]
game: dom6      # or dom5
wrap: both      # x, y or none
theme: atlas    # parchment, flat, or the path of your own

layout:
  chunks:
    size: [4, 4]    # provinces for each player: 4 columns by 4 rows
    jitter: 0.24    # how far centres stray from the lattice: 0 to 0.25
    pitch: 192      # pixels between centres
    thrones: 1      # throne sites for each player

populate:
  - terrain:
      shares:       # only the proportions count
        plains: 0.32
        farm: 0.12
        forest: 0.18
        highland: 0.10
        swamp: 0.07
        waste: 0.07
        sea: 0.08
        deep_sea: 0.03
        kelp: 0.03
  - features:       # shares of the borders between land provinces
      rivers: 0.12
      ranges: 0.09
      roads: 0.05
  - balance:
      ring: 5       # provinces next to each capital: 4 to 8
      strict: false # true fails the build when a fairness limit is missed
  - names

tessellate: centroid    # or voronoi

style:
  bezier:
    roughness: 0.5      # 0 gives smooth borders, 1 wild ones

export: [dominions, svg, preview]

validate: [readback, grid]    # both read the written files back
