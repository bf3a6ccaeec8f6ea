"""A plane and a theme become a scene."""

import numpy as np

from mapgen.art.heights import land_of
from mapgen.art.scene import landmarks
from mapgen.art.scene.borders import border_layers
from mapgen.art.scene.cave_walls import ledge_layer, spur_layer, wall_sprites
from mapgen.art.scene.context import SceneContext
from mapgen.art.scene.cover import cover_of
from mapgen.art.scene.description import GroundCover, Layer, Scene, Sprites
from mapgen.art.scene.farmland import field_drawings
from mapgen.art.scene.lanes import lane_layer
from mapgen.art.scene.palette import ProvinceStyle
from mapgen.art.scene.placing import Occupancy
from mapgen.art.scene.ranges import massifs, range_borders, range_sprites
from mapgen.art.scene.regions import washes
from mapgen.art.scene.rivers import river_layer
from mapgen.art.scene.roads import road_layer, routes, stored_road_layer
from mapgen.art.scene.scatter import scatter, weather_signs
from mapgen.art.scene.shores import coast_layer, outline_layer
from mapgen.art.scene.streams import stream_layer
from mapgen.art.theme import Theme, load_theme
from mapgen.errors import did_you_mean
from mapgen.geography.land.fitted import Land
from mapgen.geometry import curves
from mapgen.model.kinds import BorderKind, Terrain
from mapgen.model.parts import Province
from mapgen.model.plane import Plane
from mapgen.model.world import World

SPRITE_REACH = 80  # no sprite strays further from its foot
_BROOK = 1.7  # trees and hills may hide a stream that is no wider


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
    world: World, plane: Plane, image: str = "default", land: Land | None = None
) -> SceneContext:
    if image not in TERRAIN_IMAGES:
        hint = did_you_mean(image, TERRAIN_IMAGES)
        raise ValueError(f"a terrain image is one of {', '.join(TERRAIN_IMAGES)}.{hint}")
    land = land or land_of(world, plane)
    plane = land.plane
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
    return SceneContext(plane, world.seed, terrains, styles, land, world.game == "none")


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


def ground_cover(context: SceneContext, theme: Theme) -> GroundCover:
    shares = cover_of(context, blended=theme.texture > 0)
    massif = massifs(context, shares)
    return GroundCover(context, shares, massif, washes(context, shares, massif, theme))


def natural_layers(cover: GroundCover, theme: Theme) -> list[Layer]:
    """What lies flat and shows no province, from the bottom up."""
    context, textured = cover.context, theme.texture > 0
    rivers = river_layer(context)
    return [
        Layer("fields", [], field_drawings(cover, _taken(context, [rivers]), theme)),
        coast_layer(context, textured),
        stream_layer(context) if textured else Layer("streams", [], []),
        ledge_layer(context),
        outline_layer(context),
        spur_layer(context),
        rivers,
    ]


def compose(cover: GroundCover, nature: list[Layer], theme: Theme) -> Scene:
    """The land with its provinces' borders, roads and settlements, and their centres bare."""
    context = cover.context
    ground = _taken(context, nature)
    is_settled = context.is_atlas and context.plane.towns
    roads, sprites = (_towns_and_roads if is_settled else _routes)(cover, ground, theme)
    sprites += _planted(cover, ground, theme) if theme.sprites else []
    under_peaks, borders = border_layers(cover, theme)
    layers = [*nature, under_peaks, roads, borders]
    if context.plane.lanes:
        layers.append(lane_layer(context))
    return Scene(context, layers, _across_seams(context, sprites))


def _routes(cover: GroundCover, ground: Occupancy, theme: Theme) -> tuple[Layer, list[Sprites]]:
    """The ways across borders from centre to centre, and the ranges and settlements beside them."""
    context, unit, ways = cover.context, cover.context.sprite_unit, routes(cover.context)
    centres = np.array([each.centre for each in context.plane.provinces])
    # It reaches further to the upper left, from where trunks and shadows would fall on the centre.
    ground.take(centres - (unit, 2 * unit), (landmarks.CLEARING + 2) * unit)
    ground.take_lines([way.line for way in ways], 3.5 * unit)
    sprites, settled = [Sprites.of(landmarks.gates(context, ground))], {}
    if theme.sprites:
        roads = [way.line for way in ways if way.connection.kind == BorderKind.ROAD]
        sprites.append(range_sprites(cover, ground, roads))
        settled = landmarks.settlements(context, ground, ways, theme.density)
    return road_layer(context, ways, settled), [*sprites, Sprites.of(settled.values())]


def _towns_and_roads(
    cover: GroundCover, ground: Occupancy, theme: Theme
) -> tuple[Layer, list[Sprites]]:
    """Those that an atlas has stored, and the ranges beside them."""
    context = cover.context
    roads = [np.asarray(road.line, dtype=float) for road in context.plane.roads]
    ground.take_lines(roads, 3.5 * context.sprite_unit)
    sprites = [Sprites.of(landmarks.gates(context, ground))]
    if theme.sprites:
        sprites += Sprites.of(landmarks.towns(context, ground)), range_sprites(cover, ground, roads)
    return stored_road_layer(context), sprites


def compose_without_provinces(cover: GroundCover, nature: list[Layer], theme: Theme) -> Scene:
    """Not even a clearing shows where a centre or a road is."""
    context = cover.context
    ground = _taken(context, nature)
    sprites = (
        [range_sprites(cover, ground, []), *_planted(cover, ground, theme)] if theme.sprites else []
    )
    return Scene(context, nature, _across_seams(context, sprites))


def _taken(context: SceneContext, layers: list[Layer]) -> Occupancy:
    """The ground under coasts, crests, and these layers' water and rock."""
    ground, unit = Occupancy(context), context.unit
    ground.take_lines(context.coasts, 3 * unit)
    ground.take_lines([curves.border_line(each) for each in context.wall_borders], 8 * unit)
    ground.take_lines([curves.border_line(each) for each in range_borders(context)], 9 * unit)
    for layer in layers:
        if layer.name in ("streams", "ledges", "rock", "rivers") and layer.strokes:
            lines = layer.strokes[0].lines
            ground.take_strokes([each for each in lines if each.widest > _BROOK * unit], 0)
    return ground


def _planted(cover: GroundCover, ground: Occupancy, theme: Theme) -> list[Sprites]:
    context = cover.context
    sprites = [wall_sprites(context), weather_signs(context, ground)]
    return sprites + ([scatter(context, ground, cover.shares, theme)] if theme.density else [])


def _across_seams(context: SceneContext, parts: list[Sprites]) -> Sprites:
    """Every copy of the sprites that shows in the picture, from back to front."""
    torus, reach = context.plane.torus, SPRITE_REACH * context.sprite_unit
    sprites = Sprites.joined(parts)
    for axis in np.flatnonzero(torus.wraps):
        size = torus.size[axis]
        copies = sprites.feet[:, axis, None] + np.array([-size, 0, size])
        originals, laps = np.nonzero((-reach < copies) & (copies < size + reach))
        sprites = sprites[originals]
        sprites.feet[:, axis] = copies[originals, laps]
    return sprites.back_to_front()
