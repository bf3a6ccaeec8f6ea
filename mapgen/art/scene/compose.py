"""A plane and a theme become a scene."""

from collections import defaultdict
from operator import attrgetter

from mapgen.art.caching import Owners, ownership
from mapgen.art.scene.cave_walls import spur_layer, wall_sprites
from mapgen.art.scene.crossings import clear_of, crossing_layer, crossing_lines
from mapgen.art.scene.description import Layer, PlacedSprite, Scene, SceneContext
from mapgen.art.scene.farmland import patchwork
from mapgen.art.scene.palette import ProvinceStyle
from mapgen.art.scene.pen import Drawing, styled
from mapgen.art.scene.ranges import range_sprites
from mapgen.art.scene.rivers import river_layer
from mapgen.art.scene.roads import road_layer, routes
from mapgen.art.scene.scatter import has_patchwork, scatter
from mapgen.art.scene.shores import border_layer, coast_layer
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


def context_for(
    world: World, plane: Plane, image: str = "default", owners: Owners | None = None
) -> SceneContext:
    if image not in TERRAIN_IMAGES:
        hint = did_you_mean(image, TERRAIN_IMAGES)
        raise ValueError(f"a terrain image is one of {', '.join(TERRAIN_IMAGES)}.{hint}")
    plane = plane.as_drawn()
    theme, terrains, styles = load_theme(world.theme), [], []
    for province in plane.provinces:
        terrain = TERRAIN_IMAGES[image].get(province.terrain, province.terrain)
        # A province whose terrain changes in play loses its look.
        look = _usable_look(world, province, theme) if terrain == province.terrain else ""
        terrains.append(theme.looks[look].terrain if look else terrain)
        style = ProvinceStyle(
            look, province.climate, sunless=plane.underground and terrain.is_water
        )
        styles.append(ProvinceStyle(look) if terrain == Terrain.WALL else style)
    owners = ownership(world, plane) if owners is None else owners
    return SceneContext(plane, world.seed, terrains, styles, owners)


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


def compose(context: SceneContext, theme: Theme) -> Scene:
    plane, ways, textured = context.plane, routes(context), theme.texture > 0
    roads: dict[int, list[Points]] = defaultdict(list)
    for connection, line in ways:
        roads[connection.a.id].append(line)
        roads[connection.b.id].append(line - plane.torus.shift(connection.offset))
    sprites, farms = range_sprites(context, roads) + wall_sprites(context), []
    for province in context.provinces:
        given = context, province, roads[province.id], theme
        sprites += context.once("scatter", [province], scatter, *given)
        if has_patchwork(context, province, theme):
            farms.append(context.once("farm", [province], _farm, context, province))
    layers = [
        Layer("fields", [], [farm for farm in farms if farm]),
        coast_layer(context, textured),
        border_layer(context),
        spur_layer(context),
        context.once("rivers", plane.provinces, river_layer, context),
        road_layer(context, ways),
    ]
    if crossings := crossing_lines(context):
        layers.append(crossing_layer(context, crossings))
        sprites = clear_of(context, crossings, sprites)
    return Scene(context, layers, _across_seams(context, sprites))


def _farm(context: SceneContext, province: Province) -> Drawing:
    rng = fields.seeded(context.seed, "fields", province.id)
    farm = patchwork(context.plane.polygon(province), context.sprite_unit, rng)
    return styled(farm, context.styles[province.id])


def _across_seams(context: SceneContext, sprites: list[PlacedSprite]) -> list[PlacedSprite]:
    """Every copy of the sprites that shows in the picture, from back to front."""
    torus, reach = context.plane.torus, SPRITE_REACH * context.sprite_unit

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
            shown += [PlacedSprite(each.sprite, x, y, each.scale) for x in xs for y in ys]
    return sorted(shown, key=attrgetter("y", "x"))
