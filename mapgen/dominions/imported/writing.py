"""The files of an imported world: its patched text, naming the pictures as they are written."""

from contextlib import suppress

from mapgen.dominions.exported import is_exported
from mapgen.dominions.gamemap import GameMap, read_game_map
from mapgen.dominions.imported.pictures import decoded, suffix_of, views, written_name
from mapgen.dominions.imported.text import MapText
from mapgen.dominions.mapfile import plane_stem
from mapgen.dominions.ownership import Ownership
from mapgen.dominions.picture import Unreadable
from mapgen.model.imported.plane import ImportedPlane, imported_planes
from mapgen.model.world import World


def pixel_owners(plane: ImportedPlane) -> Ownership:
    """In the game's numbers and order, with the pixels that belong to nobody."""
    return Ownership.from_rows(plane.raster.sampled(plane.torus.size)[::-1] + 1)


def read_written(world: World) -> GameMap | None:
    """The exported map, if there is one. Pictures that are plain copies are not decoded again."""
    assert world.origin
    path, known = world.output.path(f"{world.name}.map"), {}
    for index, plane in enumerate([] if world.origin.repainted else imported_planes(world)):
        for picture in views(plane.original):
            copy = world.output.folder / written_name(world, index, picture)
            if copy.is_file() and copy.read_bytes() == picture.content:
                with suppress(Unreadable):
                    known[copy.name] = decoded(picture)
    return read_game_map(path, world.origin.game, known) if is_exported(world) else None


def name_own_pictures(text: MapText, world: World, index: int) -> None:
    assert world.origin
    for picture in text.original.pictures:
        name = written_name(world, index, picture)
        if picture.look == "" and text.file.image:
            text.set_header("imagefile", name)
        elif picture.look == "_winter" and world.game == "dom5":
            text.set_header("winterimagefile", name)


def name_new_pictures(text: MapText, world: World, index: int, image: str, winter: bool) -> None:
    """With the size and the pixel owners, where only the old pictures had those."""
    plane = world.planes[index]
    assert isinstance(plane, ImportedPlane)
    text.set_header("imagefile", image)
    text.set_header("mapsize", "{} {}".format(*plane.torus.size))
    winter_image = f"{plane_stem(world.name, index)}_winter.tga"
    if not winter:
        text.remove(text.find("winterimagefile"))
    elif world.game == "dom5" or text.find("winterimagefile"):
        text.set_header("winterimagefile", winter_image)
    if not text.file.run_lines and suffix_of(image) != ".d6m":
        text.add("#pb {} {} {} {}".format(*run) for run in pixel_owners(plane).runs().tolist())
