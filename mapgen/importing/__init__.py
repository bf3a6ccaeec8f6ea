"""Someone else's map as a world.

`importer.import_world(path, Request(...))` reads a .map with its other planes and its pictures,
then repairs, converts, seats and balances it as the `request.Request` asks. It writes nothing, and
returns an `Imported` with the `world`, the `changes` and the `warnings`, both in sentences, and the
`plan` that `pipeline.running.jobs.write_world` takes. Bad input raises InputError.

Such a world has an `origin`, and its planes are `model.imported.plane.ImportedPlane`s:

- It is saved, loaded, copied, measured and exported like any other. An export patches the author's
  text with whatever differs from it: terrains, sizes, names, starts, thrones, border kinds.
- It may have any number of players from 0, and no lattice. A link between provinces that do not
  touch has no `border`. Centres cannot move, and the built-in `balance` does not apply:
  `lobby.reseated` and `lobby.rebalanced` give a fairer copy in its place.
- The painters draw it in the world's theme. An export does so if `origin.repainted`, and otherwise
  copies the author's pictures, which `art.preview.own_art.own_picture` shows.
- Those pictures are not in world.json, but beside it: `pipeline.worldfile.imported.keep_pictures`
  puts them into a folder, and `read_world` finds them beside the file that it reads.
"""
