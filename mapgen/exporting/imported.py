"""The game's files of an imported map: its author's text, patched, and its pictures."""

from mapgen.art.heights import heights
from mapgen.dominions import limits, masks
from mapgen.dominions.d6m import write_d6m
from mapgen.dominions.imported.other_files import is_for_readers
from mapgen.dominions.imported.patching import patched, write_masks
from mapgen.dominions.imported.pictures import written_name
from mapgen.dominions.imported.text import MapText
from mapgen.dominions.imported.writing import name_new_pictures, name_own_pictures, pixel_owners
from mapgen.dominions.install import add_game_files
from mapgen.dominions.map_writer import plain_text
from mapgen.dominions.mapfile import plane_stem
from mapgen.exporting.game_images import write_images
from mapgen.exporting.game_options import DominionsOptions
from mapgen.model.imported.plane import ImportedPlane, imported_planes
from mapgen.model.world import World


def write_imported(world: World, options: DominionsOptions) -> None:
    assert world.origin
    add_game_files(world, filter(is_for_readers, world.origin.other_files), needed=False)
    for index, (plane, text) in enumerate(zip(imported_planes(world), patched(world), strict=True)):
        stem = plane_stem(world.name, index)
        if index == 0:
            _set_header(text, options)
        if world.origin.repainted:
            winter = options.image == "tga" and options.looks != "summer"
            name_new_pictures(text, world, index, f"{stem}.{options.image}", winter)
        else:
            name_own_pictures(text, world, index)
        if options.exclusive_starts or options.image == "d6m":
            text = _with_marks(world, plane, MapText(text.finished()), options)
        _copy_pictures(world, index, plane)
        if world.origin.repainted and options.image == "d6m":
            _write_relief(world, plane, text, f"{stem}.d6m")
        elif world.origin.repainted:
            write_images(world, plane, stem, options.looks)
        world.output.write(f"{stem}.map", text.finished().text)


def _set_header(text: MapText, options: DominionsOptions) -> None:
    if title := plain_text(options.title or "", limits.MAX_TITLE):
        text.set_header("dom2title", title)
    if description := plain_text(options.description or "", limits.MAX_DESCRIPTION):
        text.set_header("description", f'"{description}"')


def _with_marks(
    world: World, plane: ImportedPlane, text: MapText, options: DominionsOptions
) -> MapText:
    terrain = {each.id + 1: text.file.terrain.get(each.id + 1, 0) for each in plane.provinces}
    for number, province in enumerate(plane.provinces, 1):
        if options.exclusive_starts and province.start is None:
            terrain[number] |= masks.NO_START
        if options.image == "d6m" and plane.underground:
            terrain[number] |= masks.CAVE_LOOK
    write_masks(text, terrain)
    return text


def _copy_pictures(world: World, index: int, plane: ImportedPlane) -> None:
    for picture in plane.original.pictures:
        name = written_name(world, index, picture)
        if picture.look is not None and world.origin and world.origin.repainted:
            continue
        if picture.content is not None:
            add_game_files(world, [name])
            world.output.write(name, picture.content)
        elif not any(warning.startswith(f"{picture.name} ") for warning in world.warnings):
            world.warn(f"{name} is missing: an imported map's pictures lie beside its world.json")


def _write_relief(world: World, plane: ImportedPlane, text: MapText, name: str) -> None:
    provinces = [
        (each.x, plane.torus.height - 1 - each.y, text.file.terrain.get(each.id + 1, 0))
        for each in plane.provinces
    ]
    write_d6m(world.output.path(name), provinces, heights(world, plane), pixel_owners(plane))
