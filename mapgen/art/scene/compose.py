"""A plane and a theme become a scene."""

from collections import defaultdict
from operator import attrgetter

from mapgen.art.scene.cave_walls import spur_layer, wall_sprites
from mapgen.art.scene.crossings import clear_of, crossing_layer, crossing_lines
from mapgen.art.scene.description import Layer, Placed, Scene, Setting
from mapgen.art.scene.farmland import patchwork
from mapgen.art.scene.palette import Dress
from mapgen.art.scene.pen import Figure, dressed
from mapgen.art.scene.ranges import range_sprites
from mapgen.art.scene.rivers import river_layer
from mapgen.art.scene.roads import road_layer, routes
from mapgen.art.scene.scatter import has_patchwork, scatter
from mapgen.art.scene.shores import border_layer, coast_layer
from mapgen.art.shared import Owners, ownership
from mapgen.art.theme import Theme, load_theme
from mapgen.errors import did_you_mean
from mapgen.geometry import fields
from mapgen.model.kinds import Terrain
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.torus import Points
from mapgen.model.world import World

SPRITE_REACH = 64  # no sprite strays further from its foot


def _on_land(surface: Terrain, cave: Terrain | None = None) -> dict[Terrain, Terrain]:
    changed = {each: cave if each.is_cave else surface for each in Terrain if each.is_land}
    return {before: after for before, after in changed.items() if after}


# Each of the game's terrain images shows every province that could have a terrain with it.
TERRAIN_IMAGES: dict[str, dict[Terrain, Terrain]] = {
    "default": {},
    "plain": _on_land(Terrain.PLAINS, Terrain.CAVE),
    "forest": _on_land(Terrain.FOREST, Terrain.FOREST_CAVE),
    "waste": _on_land(Terrain.WASTE),
    "farm": _on_land(Terrain.FARM),
    "swamp": _on_land(Terrain.SWAMP, Terrain.DRIP_CAVE),
    "highland": _on_land(Terrain.HIGHLAND, Terrain.CRYSTAL_CAVE),
    "kelp": {each: Terrain.KELP for each in Terrain if each.is_water},
    "water": _on_land(Terrain.SEA, Terrain.SEA),
}


def setting_for(
    world: World, plane: Plane, image: str = "default", owners: Owners | None = None
) -> Setting:
    if image not in TERRAIN_IMAGES:
        hint = did_you_mean(image, TERRAIN_IMAGES)
        raise ValueError(f"a terrain image is one of {', '.join(TERRAIN_IMAGES)}.{hint}")
    plane = plane.as_drawn()
    theme, terrains, dresses = load_theme(world.theme), [], []
    for province in plane.provinces:
        terrain = TERRAIN_IMAGES[image].get(province.terrain, province.terrain)
        # A province whose terrain changes in play loses its look.
        look = _usable_look(world, province, theme) if terrain == province.terrain else ""
        terrains.append(theme.looks[look].terrain if look else terrain)
        dress = Dress(look, province.climate, sunless=plane.underground and terrain.is_water)
        dresses.append(Dress(look) if terrain == Terrain.WALL else dress)
    owners = ownership(world, plane) if owners is None else owners
    return Setting(plane, world.seed, terrains, dresses, owners)


def _usable_look(world: World, province: Province, theme: Theme) -> str:
    name = province.look
    if not name:
        return ""
    if name not in theme.looks:
        world.warn(f"the theme has no look '{name}', so its provinces show their terrain")
        return ""
    if (medium := theme.looks[name].terrain.medium) != province.terrain.medium:
        world.warn(f"the look '{name}' is for {medium}, so it is not shown on {province.terrain}")
        return ""
    return name


def compose(setting: Setting, theme: Theme) -> Scene:
    plane, ways, textured = setting.plane, routes(setting), theme.texture > 0
    roads: dict[int, list[Points]] = defaultdict(list)
    for connection, line in ways:
        roads[connection.a.id].append(line)
        roads[connection.b.id].append(line - plane.torus.shift(connection.offset))
    sprites, farms = range_sprites(setting, roads) + wall_sprites(setting), []
    for province in setting.provinces:
        given = setting, province, roads[province.id], theme
        sprites += setting.once("scatter", [province], scatter, *given)
        if has_patchwork(setting, province, theme):
            farms.append(setting.once("farm", [province], _farm, setting, province))
    layers = [
        Layer("fields", [], [farm for farm in farms if farm]),
        coast_layer(setting, textured),
        border_layer(setting),
        spur_layer(setting),
        setting.once("rivers", plane.provinces, river_layer, setting),
        road_layer(setting, ways),
    ]
    if crossings := crossing_lines(setting):
        layers.append(crossing_layer(setting, crossings))
        sprites = clear_of(setting, crossings, sprites)
    return Scene(setting, layers, _across_seams(setting, sprites))


def _farm(setting: Setting, province: Province) -> Figure:
    rng = fields.seeded(setting.seed, "fields", province.id)
    farm = patchwork(setting.plane.polygon(province), setting.sprite_unit, rng)
    return dressed(farm, setting.dresses[province.id])


def _across_seams(setting: Setting, sprites: list[Placed]) -> list[Placed]:
    """Every copy of the sprites that shows in the picture, from back to front."""
    torus, reach = setting.plane.torus, SPRITE_REACH * setting.sprite_unit

    def copies(at: int, size: int, wraps: bool) -> list[int]:
        if not wraps:
            return [at]
        return [each for each in (at - size, at, at + size) if -reach < each < size + reach]

    shown = []
    for each in sprites:
        if reach <= each.x < torus.width - reach and reach <= each.y < torus.height - reach:
            shown.append(each)
        else:
            xs = copies(each.x, torus.width, torus.wrap_x)
            ys = copies(each.y, torus.height, torus.wrap_y)
            shown += [Placed(each.sprite, x, y, each.scale) for x in xs for y in ys]
    return sorted(shown, key=attrgetter("y", "x"))
