"""Sea nations on free layouts, and what a host is told about a sketch."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

import mapgen
from mapgen import Terrain
from mapgen.fairness.playable import land_masses
from mapgen.fairness.worlds import measure_world
from mapgen.geography.land.inputs.sketches import read_sketch
from mapgen.geography.seating import fit_rings
from mapgen.geography.walking import moves_from
from tests.making import lobby, made, populated
from tests.stages.sketches import BLUE, GREEN, SIZE, overlap

SHIPPED = Path(__file__).parents[2] / "presets" / "sketch.png"
SMALL_PICTURE = {"options": {"free": {"pitch": 64}}, "populate": []}


def warnings_of(folder, picture, players):
    picture.save(path := folder / "mine.png")
    layout = {"free": {"sketch": str(path)}}
    return " ".join(populated(players=players, wrap="none", layout=layout, populate=[]).warnings)


@pytest.mark.parametrize("shape", ["continent", "continents", "archipelago"])
def test_sea_nations_share_an_ocean_that_suits_them(shape):
    world = populated(extends=shape, players=lobby("land " * 4 + "sea sea"), populate=[])
    first, second = world.starts[4:]
    assert second in moves_from(world.surface, [first], lambda each: each.terrain.is_water)


@pytest.mark.parametrize(("ashore", "afloat"), [(5, 1), (11, 1), (6, 2)])
def test_a_sketch_keeps_its_coast_with_sea_nations(ashore, afloat):
    players = lobby("land " * ashore + "sea " * afloat)
    world = made(extends="sketch", players=players, **SMALL_PICTURE)
    assert all(capital.terrain.is_water for capital in world.starts[ashore:])
    assert overlap(world.surface, read_sketch(SHIPPED).land) >= 0.9  # as the manual promises
    assert any("was flooded" in each for each in world.warnings) == (ashore < 11)


@pytest.mark.parametrize(
    ("realms", "options"),
    [
        ("land land land sea sea", {"total": 85}),
        ("land " * 9, {"total": 126, "shape": "continent", "water": 0.3}),
    ],
)
def test_an_exact_total_leaves_room_for_every_sea(realms, options):
    world = populated(players=lobby(realms), layout={"free": options}, populate=[])
    assert world.province_count == options["total"]


@pytest.mark.parametrize("seed", range(3))
def test_crowded_seas_bury_no_capital(seed):
    layout = {"free": {"shape": "inland_sea", "provinces": 15}}
    players = lobby("land land sea sea sea")
    world = populated(players=players, seed=seed, wrap="none", layout=layout, populate=[])
    assert [capital.terrain.is_water for capital in world.starts] == [False] * 2 + [True] * 3


def test_a_vast_dug_sea_does_not_part_the_land():
    players, together = lobby("land " * 3 + "sea " * 3), {"sea_nations": "together"}
    world = populated(extends="wilds", players=players, wrap="y", fairness=together, populate=[])
    assert len(land_masses(measure_world(world).graph)) == 1


def test_a_player_whom_no_army_can_reach_is_named(tmp_path):
    draw = ImageDraw.Draw(picture := Image.new("RGB", SIZE, BLUE))
    draw.rectangle((30, 30, 390, 370), GREEN)
    draw.rectangle((460, 30, 575, 370), GREEN)
    assert "Only sailors and fliers can attack player" in warnings_of(tmp_path, picture, 4)


@pytest.mark.parametrize(("apart", "is_close"), [(90, True), (380, False)])
def test_close_red_dots_get_a_warning(tmp_path, apart, is_close):
    draw = ImageDraw.Draw(picture := Image.new("RGB", SIZE, BLUE))
    draw.rectangle((30, 30, 570, 370), GREEN)
    for x in (110, 110 + apart):
        draw.circle((x, 200), 8, (255, 0, 0))
    assert ("lie so close" in warnings_of(tmp_path, picture, 4)) == is_close


def test_an_island_crowded_by_its_dots_keeps_its_centres_apart(tmp_path):
    """Its provinces are small, so several centres stray into the thin cape."""
    draw = ImageDraw.Draw(picture := Image.new("RGB", SIZE, BLUE))
    draw.rectangle((20, 100, 300, 380), GREEN)
    draw.rectangle((420, 20, 580, 180), GREEN)
    draw.rectangle((320, 40, 420, 62), GREEN)
    for dot in ((470, 60), (540, 150), (150, 250)):
        draw.circle(dot, 7, (255, 0, 0))
    assert "landmasses" in warnings_of(tmp_path, picture, 3)


def test_fitting_a_ring_cuts_no_neck():
    world = populated(players=4, populate=[], fairness={"ring": 8})
    world.rules = world.rules.model_copy(update={"ring": 4})
    plane, capital = world.surface, world.starts[0]
    necks = {each.other(capital) for each in plane.around(capital) if each.diagonal}
    for province in set(plane.neighbours(capital)) - necks:
        province.terrain = Terrain.SEA
    fit_rings(world, plane, np.random.default_rng(0))
    assert necks and necks <= set(plane.neighbours(capital))


@pytest.mark.parametrize(("players", "provinces"), [(4, 15), (3, 14)])
def test_flooding_a_lattice_brings_no_rival_nearer(players, provinces):
    world = populated(players=players, provinces=provinces, wrap="none")
    assert min(measure_world(world).values("rival")) >= 4


@pytest.mark.parametrize(
    ("preset", "words"),
    [
        ({"extends": "worldbuilder", "provinces": 100}, "Set 'total'"),
        ({"extends": "sketch", "options": {"free": {"water": 0.2}}}, "as much water as was drawn"),
        ({"options": {"free": {"shape": "wilds"}}}, "layout is chunks"),
        ({"players": 3, "layout": {"free": {"size": [1500, 400], "provinces": 9}}}, "so narrow"),
        ({"caves": True}, "set options.chunks.caves or options.free.caves"),
    ],
)
def test_a_setting_that_cannot_work_is_refused_with_advice(preset, words):
    with pytest.raises(mapgen.InputError, match=words):
        populated(**preset)


def test_a_picture_given_as_the_preset_is_recognised():
    with pytest.raises(mapgen.InputError, match=r"options\.free\.sketch="):
        mapgen.build(SHIPPED, write=False)


@pytest.mark.parametrize("shape", ["continent", "continents", "archipelago"])
def test_a_lone_sea_nation_starts_in_the_ocean(shape):
    players = lobby("sea" + " land" * 7)
    world = populated(extends=shape, players=players, populate=[])
    plane, capital = world.surface, world.starts[0]
    ocean = moves_from(plane, [capital], lambda each: each.terrain.is_water)
    areas = {each: each.extent**2 for each in plane.provinces if each.terrain.is_water}
    assert sum(areas[each] for each in ocean) > sum(areas.values()) / 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"terrain": {"shares": {"sea": 0.5}}}, r"Set options\.free\.water"),
        ({"terrain": {"sea_size": 20}}, "makes its own seas"),
        ({"free": {"water": 0.15, "size": [256, 256]}}, "did not come out with 15% water"),
    ],
)
def test_water_that_a_shape_would_not_get_is_refused(options, words):
    with pytest.raises(mapgen.InputError, match=words):
        populated(extends="continent", players=2, options=options)


def _wet_share(plane):
    areas = np.array([each.extent**2 for each in plane.provinces])
    return areas[[each.terrain.is_water for each in plane.provinces]].sum() / areas.sum()


def test_a_small_sketch_gets_finer_seas_for_its_sea_nations(tmp_path):
    picture = Image.new("RGB", (300, 200), BLUE)
    ImageDraw.Draw(picture).ellipse((40, 30, 260, 170), GREEN)
    picture.save(path := tmp_path / "island.png")
    layout = {"free": {"sketch": str(path), "provinces": 12}}
    world = populated(players=lobby("land sea sea"), wrap="none", layout=layout, populate=[])
    plane = world.surface
    assert sum(each.terrain.is_land for each in plane.provinces) == 12
    assert _wet_share(plane) == pytest.approx(0.6, abs=0.05)
    assert plane.pitch == pytest.approx(140, rel=0.1)
    for capital in world.starts[1:]:
        assert all(each.terrain.is_water for each in (capital, *plane.neighbours(capital)))


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, {"shape": "continent", "water": 0.2}),
        (lobby("land sea sea"), {"shape": "continent", "water": 0.5}),
        (0, {"shape": "archipelago", "water": 0.5, "total": 28}),
    ],
)
def test_a_small_map_gets_the_water_that_was_asked_for(players, options):
    world = populated(players=players, layout={"free": options}, populate=[])
    assert _wet_share(world.surface) == pytest.approx(options["water"], abs=0.07)


@pytest.mark.parametrize(
    ("realms", "options", "settled"),
    [
        ("land sea", {"shape": "archipelago"}, [1]),
        ("land cave", {"shape": "continents"}, [1]),
        ("land " * 5, {"shape": "continents", "continents": 2}, [2, 3]),
    ],
)
def test_separate_landmasses_take_an_odd_number_of_players(realms, options, settled):
    layout = {"free": options | {"landmasses": "separate"}}
    plane = populated(players=lobby(realms), layout=layout, populate=[]).surface
    capitals = {each for each in plane.provinces if each.start is not None and each.terrain.is_land}
    lands = {frozenset(moves_from(plane, [c], lambda p: p.terrain.is_land)) for c in capitals}
    assert sorted(len(land & capitals) for land in lands) == settled
