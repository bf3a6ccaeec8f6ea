"""Writing a map's folder, as TripleA wants it among its downloaded maps."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import shapely
from PIL import Image

from mapgen import World, heights, paint

from . import icons, lettering, names, tiles
from .game import Game, Territory
from .game_xml import game_name, game_xml
from .notes import notes
from .placement import place
from .rules import UNITS
from .shapes import Mask, territory_parts

GAME_FILES = ["map.yml", "map/**/*"]
_NEUTRAL_LAND, _NEUTRAL_UNITS, _IMPASSABLE = "#b5b184", "#8c8577", "#3d373c"
_UNIT_SCALE = 0.875  # the engine's menu offers only a few scales
_STACK = round(icons.UNIT_SIDE * _UNIT_SCALE)


def maps_folder() -> Path:
    """Where the engine looks, on every system."""
    documents = Path.home() / "Documents" / "triplea"
    return (documents if documents.exists() else Path.home() / "triplea") / "downloadedMaps"


def write_folder(world: World, game: Game, width: int) -> None:
    picture = paint(world, width=width)
    painted_land = heights(world) > 0
    shapes = territory_parts(world.surface, painted_land, picture.size)
    land = Image.fromarray(painted_land).resize(picture.size)
    _write_game(world, game)
    _write_properties(world, game, picture.size)
    _write_geometry(world, game, shapes, np.asarray(land))
    _write_tiles(world, game, shapes, picture, land)
    _write_icons(world, game)


def _write(world: World, name: str, lines: Iterable[str]) -> None:
    world.output.write(name, "".join(f"{line}\n" for line in lines))


def _save(world: World, name: str, picture: Image.Image) -> None:
    picture.save(world.output.path(f"map/{name}"), compress_level=3, quality=90)


def _write_game(world: World, game: Game) -> None:
    world.output.write(f"map/games/{game.map_name}.xml", game_xml(game))
    # Versions after 1.9 find a map by map.yml, and its notes in a file of their own.
    world.output.write(f"map/games/{game.map_name}.notes.html", notes(game))
    index = [
        f"map_name: {json.dumps(game.map_name)}",
        "games:",
        f"  - game_name: {json.dumps(game_name(game))}",
        f"    file_name: {json.dumps(game.map_name + '.xml')}",
    ]
    _write(world, "map.yml", index)


def _write_properties(world: World, game: Game, size: tuple[int, int]) -> None:
    colours = {nation.name: nation.colour for nation in game.nations}
    colours |= {"Neutral": _NEUTRAL_LAND, "Impassable": _IMPASSABLE}
    properties = {
        "map.width": size[0],
        "map.height": size[1],
        "map.scrollWrapX": world.surface.torus.wrap_x,
        "map.scrollWrapY": world.surface.torus.wrap_y,
        "map.hasRelief": True,
        "map.showSeaZoneNames": True,
        "map.drawNamesFromTopLeft": True,
        "units.scale": _UNIT_SCALE,
        "units.counter.offset.width": 18,
        "units.counter.offset.height": 46,
        **{f"color.{name}": colour.removeprefix("#") for name, colour in colours.items()},
    }
    lines = (f"{key}={str(value).lower()}" for key, value in properties.items())
    _write(world, "map/map.properties", lines)


def _write_geometry(
    world: World, game: Game, shapes: list[list[shapely.Polygon]], land: Mask
) -> None:
    """Each file has a line for a territory: its name, and then its points."""
    files, water = defaultdict(list), ~land
    for territory, parts in zip(game.territories, shapes, strict=True):
        left, _, right, _ = parts[0].bounds
        name = lettering.name_picture(_shown(territory), 0.8 * (right - left), territory.is_water)
        _save(world, f"territoryNames/{territory.name.replace(' ', '_')}.png", name)
        marks = _mark_files(territory)
        row = len(marks) * icons.MARK_SIDE
        width, height = max(name.width, row), name.height + (icons.MARK_SIDE if marks else 0)
        placement = place(parts, (width, height), _STACK, water if territory.is_water else land)
        x, y = placement.heading
        entries = {
            "polygons": " ".join(f"< {_points(part.exterior.coords[:-1])} >" for part in parts),
            "centers": _points([placement.centre]),
            "place": _points(placement.stacks),
            "name_place": _points([(x + (width - name.width) // 2, y)]),
        }
        for index, file in enumerate(marks):
            corner = x + (width - row) // 2 + index * icons.MARK_SIDE, y + name.height
            entries[file] = _points([corner])
        for file, entry in entries.items():
            files[file].append(f"{territory.name} {entry}")
    for file, lines in files.items():
        _write(world, f"map/{file}.txt", lines)


def _shown(territory: Territory) -> str:
    """The name as it was typed, if it can be lettered."""
    name = territory.province.name.strip()
    if name and len(name) <= names.LONGEST and lettering.can_letter(name):
        return name
    return territory.name.removesuffix(names.SEA_SUFFIX)


def _mark_files(territory: Territory) -> list[str]:
    marks = {
        "capitols": territory.province.start is not None,
        "pu_place": territory.production > 0,
        "vc": territory.is_victory_city,
    }
    return [file for file, is_shown in marks.items() if is_shown]


def _points(points: Iterable[Sequence[float]]) -> str:
    return " ".join(f"({x:.0f},{y:.0f})" for x, y in points)


def _write_tiles(
    world: World,
    game: Game,
    shapes: list[list[shapely.Polygon]],
    picture: Image.Image,
    painted_land: Image.Image,
) -> None:
    land = [parts for t, parts in zip(game.territories, shapes, strict=True) if not t.is_water]
    relief = tiles.relief(picture, land, painted_land)
    tiles.mark_cliffs(relief, world.surface)
    for folder, layer in (("baseTiles", picture), ("reliefTiles", relief)):
        for name, tile in tiles.cut(layer):
            _save(world, f"{folder}/{name}.png", tile)
    _save(world, "smallMap.jpeg", tiles.minimap(picture))


def _write_icons(world: World, game: Game) -> None:
    colours = {nation.name: nation.colour for nation in game.nations} | {"Neutral": _NEUTRAL_UNITS}
    for number, (nation, colour) in enumerate(colours.items()):
        for unit in UNITS:
            _save(world, f"units/{nation}/{unit.name}.png", icons.unit(unit.name, colour))
        _save(world, f"flags/{nation}.png", icons.flag(colour, number, 30, 18))
        _save(world, f"flags/{nation}_small.png", icons.flag(colour, number, 12, 8))
        _save(world, f"flags/{nation}_large.png", icons.capital_mark(colour, number))
    for production in {each.production for each in game.territories} - {0}:
        _save(world, f"PUs/{production}.png", icons.coin(production))
    _save(world, "misc/vc.png", icons.crown())
