"""What a player reads from the picture: borders, ice, snow, heat, regions and looks."""

import numpy as np
import pytest

import mapgen
from mapgen.art.painters.raster import artwork
from mapgen.art.scene.cave_walls import spurs
from mapgen.art.scene.sprites import drylands, plants, weather
from mapgen.art.theme import load_theme
from mapgen.geometry import curves, fields
from mapgen.model.kinds import BorderKind, Climate, Terrain
from tests.art.sampler import at, sampler
from tests.art.test_raster import MAGENTA, pixels
from tests.making import SMALL, made, run

TOWER = {"points": [[-5, 0], [-5, -20], [5, -20], [5, 0]], "fill": "#ff00ff"}
LOOKS = {
    "towers": {"terrain": "waste", "sprites": [{"shapes": [TOWER]}]},
    "blue_wood": {"terrain": "forest", "colours": {"forest": "#0000ff"}},
}


def along(plane, painted, line):
    x, y = plane.torus.wrap(curves.resampled(line, 2)).astype(int).T
    return painted[y, x]


def sprite_owners(art, *kinds):
    width, height = art.plane.torus.size
    placed = [each for each in art.scene.sprites if each.sprite.kind in kinds]
    return {int(art.owners[each.y % height, each.x % width]) for each in placed}


@pytest.mark.parametrize("terrain", [Terrain.FOREST, Terrain.HIGHLAND])
def test_borders_show_through_dense_forest_and_hills(terrain):
    world = made(players=2, populate=[], theme={"colours": {"ink": "#ff00ff"}, "outline": 0})
    for province in world.provinces:
        province.terrain = terrain
    plane, painted = world.surface, pixels(world)
    inked = np.concatenate([along(plane, painted, each.border.line) for each in plane.connections])
    # Only the magenta ink is that much bluer than green. Measured: 0.9997 of the way.
    assert np.mean(inked[:, 2] > inked[:, 1] + 100) > 0.99


def test_rivers_are_ice_in_winter_alone():
    world = sampler({"colours": {"ice": "#ff00ff"}})
    rivers = [each for each in world.surface.connections if each.kind == BorderKind.RIVER]
    for winter in (False, True):
        painted = pixels(world, winter=winter)
        seen = np.concatenate([along(world.surface, painted, each.border.line) for each in rivers])
        # The magenta ice lacks green. Most of the way must show it. Measured: 0.99.
        icy = np.mean(seen[:, 1] < seen[:, [0, 2]].min(axis=1) - 30)
        assert icy > 0.8 if winter else icy == 0


@pytest.mark.parametrize("theme", ["atlas", "parchment", "flat"])
def test_snow_and_heat_show_on_marked_provinces_and_no_others(theme):
    world = sampler(theme)
    plane, before = world.surface, pixels(world)
    signs = (weather.drift, weather.floe, weather.shimmer)
    assert not sprite_owners(artwork(world, plane), *signs)
    cold, hot, icy_sea = (at(plane, cell) for cell in ((1, 2), (6, 2), (3, 2)))
    cold.climate, hot.climate, icy_sea.climate = Climate.COLDER, Climate.WARMER, Climate.COLDER
    art, change = artwork(world, plane), pixels(world) - before
    assert [sprite_owners(art, sign) for sign in signs] == [{cold.id}, {icy_sea.id}, {hot.id}]
    # Enough levels to be seen.
    assert change[art.owners == cold.id].mean(axis=0)[2] > 20
    red, green, _ = change[art.owners == hot.id].mean(axis=0)
    assert red - green > 10
    # Snow and heat thin out over the borders, and only the kinds of plants change further off.
    cores = fields.sampled(art.scene.context.cores, plane.torus.size) > 0.5
    for other in set(plane.provinces) - {cold, hot, icy_sea}:
        red, green, blue = change[(art.owners == other.id) & cores].mean(axis=0)
        assert blue < 20 and red - green < 10


@pytest.mark.parametrize(("game", "bits"), [("dom5", (30, 29)), ("dom6", (31, 30))])
def test_marks_are_saved_and_written_in_each_games_bits(tmp_path, game, bits):
    @mapgen.stage("populate")
    def mark(world, options, rng):
        world.provinces[0].climate, world.provinces[1].climate = "colder", mapgen.Climate.WARMER
        world.provinces[0].look = "towers"
        return world

    preset = SMALL | {"name": "Map", "game": game, "populate": ["mark"], "export": ["dominions"]}
    mapgen.build(preset, plugins=[mark], out=tmp_path)
    saved = mapgen.load(tmp_path / "Map").provinces[:3]
    assert [(each.climate, each.look) for each in saved] == [
        ("colder", "towers"),
        ("warmer", None),
        ("normal", None),
    ]
    lines = (tmp_path / "Map/Map.map").read_text().splitlines()
    masks = [int(line.split()[2]) for line in lines if line.startswith("#terrain")]
    assert sorted(mask >> 29 << 29 for mask in masks if mask >> 29) == [1 << bits[1], 1 << bits[0]]
    assert (
        run("export", tmp_path / "Map", "--out", tmp_path, "--set", "export=[svg]").exit_code == 0
    )


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_forests_differ_by_region_and_not_tree_by_tree(seed):
    world = made(players=4, seed=seed, populate=[], theme="flat", style=[])
    for province in world.provinces:
        province.terrain = Terrain.FOREST
    art = artwork(world, world.surface)
    cool, mild, dry = (
        sprite_owners(art, kind) for kind in (plants.conifer, plants.broadleaf, drylands.holm_oak)
    )
    assert min(map(len, (cool, mild, dry))) > 8, "a kind of tree has no region of its own"
    # Drawn tree by tree, nearly all 64 provinces would have both. Measured: 2 to 7.
    assert len(cool & dry) < len(cool | dry) / 5


def test_high_ground_is_shaded(sample):
    art = artwork(sample, sample.surface)
    raised = sampler({"colours": {"heath": "#b0bd74", "straw": "#b0bd74"}})
    level = pixels(raised)
    for province in raised.provinces:
        province.elevation = 1
    plains = np.isin(art.owners, [p.id for p in sample.surface.provinces if p.terrain == "plains"])
    assert np.abs(pixels(raised) - level)[plains].mean() > 3  # enough levels to be seen


def test_rock_between_chambers_leaves_most_of_each_way_open(sample):
    context = artwork(sample, sample.planes[1]).scene.context
    ways = [each for each in context.plane.connections if spurs(context, each)]
    assert ways and all(way.on_land for way in ways)
    for way in ways:
        closed = sum(curves.distances_along(spur.points)[-1] for spur in spurs(context, way))
        assert closed < way.border.length / 2


def test_a_look_changes_its_own_province_alone():
    world = sampler({"looks": LOOKS, "texture": 0, "relief": 0})
    plane = world.surface
    towers, wood = at(plane, (1, 2)), at(plane, (6, 2))
    towers.look, wood.look = "towers", "blue_wood"
    painted, owners = pixels(world), plane.ownership()
    assert set(owners[(painted == MAGENTA).all(axis=2)]) == {towers.id}
    assert set(owners[(painted == (0, 0, 253)).all(axis=2)]) == {wood.id}
    assert not (pixels(world, image="forest") == MAGENTA).all(axis=2).any()
    assert not world.warnings


def test_a_look_that_is_unknown_or_would_lie_is_left_off():
    world = sampler({"base": "flat", "looks": LOOKS}, pitch=64)
    before = pixels(world)
    at(world.surface, (1, 2)).look, at(world.surface, (3, 2)).look = "lava", "towers"
    assert (pixels(world) == before).all()
    assert "no look 'lava'" in world.warnings[0] and "not shown on sea" in world.warnings[1]


@pytest.mark.parametrize(
    ("look", "message"),
    [
        ({"terrain": "lava"}, "looks.mine.terrain"),
        ({"terrain": "waste", "colours": {"wast": "#000000"}}, "Did you mean 'waste'"),
        ({"terrain": "waste", "sprites": [{"shapes": [{"points": [[0, 0], [0, 99]]}]}]}, "points"),
    ],
)
def test_a_mistake_in_a_look_is_named(look, message):
    with pytest.raises(mapgen.InputError, match=message):
        load_theme({"looks": {"mine": look}})
