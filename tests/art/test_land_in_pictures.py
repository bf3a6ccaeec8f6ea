"""The picture shows one land, and a player can still read each province and border from it."""

import numpy as np
import pytest

from mapgen.art.painters.raster import artwork
from mapgen.art.scene.compose import compose_without_provinces
from mapgen.art.scene.palette import Palette
from mapgen.art.scene.sprites import buildings, caves, drylands, landforms, plants
from mapgen.art.scene.streams import WIDEST_STREAM
from mapgen.geometry import curves
from mapgen.model.kinds import BorderKind, Medium, Terrain
from mapgen.model.output import Output
from mapgen.model.world import ExportedWorld
from tests.art.sampler import sampler
from tests.art.test_raster import distance_to, pixels
from tests.making import made

LAYOUTS = {
    "chunks": {"layout": {"chunks": {"pitch": 128}}},
    "free": {"wrap": "none", "layout": {"free": {"shape": "continent", "pitch": 128}}},
}
TREES = (plants.broadleaf, plants.conifer, drylands.holm_oak)


@pytest.fixture(scope="module", params=LAYOUTS)
def art(request, tmp_path_factory):
    settings = {"players": 4, "populate": ["terrain", "features"], "theme": "atlas"}
    world = made(**settings, **LAYOUTS[request.param])
    return artwork(ExportedWorld.of(world, Output(tmp_path_factory.mktemp("art"))), world.surface)


def feet(scene, *kinds):
    return np.reshape([(s.x, s.y) for s in scene.sprites if s.sprite.kind in kinds], (-1, 2))


def lines_of(art, name, index=0):
    return next(each for each in art.scene.layers if each.name == name).strokes[index].lines


def test_a_province_has_its_own_terrain_in_its_core_and_on_most_of_its_ground(art):
    context = art.scene.context
    for province in art.plane.provinces:
        share = art.cover.shares[context.ground(province.id)]
        own = context.land.owners == province.id
        assert share[own & (context.cores > 0.5)].mean() > 0.9
        assert share[own].mean() > 0.5


def test_cover_crosses_borders(art):
    context = art.scene.context
    own = np.zeros_like(context.cores)
    for province in art.plane.provinces:
        inside = context.land.owners == province.id
        own[inside] = art.cover.shares[context.ground(province.id)][inside]
    assert 0.05 < np.mean(own[context.land.dry] < 0.5) < 0.25


def test_trees_stand_on_land(art):
    trees = feet(art.scene, *TREES)
    assert len(trees) > 100 and art.scene.context.lies_on(Medium.LAND, trees - (0, 6)).all()


def test_without_provinces_a_forest_shows_neither_borders_nor_centres():
    world = made(players=2, populate=[], theme="atlas", **LAYOUTS["chunks"])
    plane = world.surface
    for province in plane.provinces:
        province.terrain = Terrain.FOREST
    art = artwork(world, plane)
    centres = np.array([each.centre for each in plane.provinces])
    middles = np.array([curves.middle(each.border.line) for each in plane.connections])

    def trees_near(scene, points):
        bodies = feet(scene, *TREES) - (0, 8)
        return (plane.torus.distance(points[:, None], bodies) < 12).sum() / len(points)

    lobby = compose_without_provinces(art.cover, art.nature, art.theme)
    anywhere = trees_near(lobby, centres + np.array([31, 17]))
    assert trees_near(art.scene, centres) == 0
    assert min(trees_near(lobby, centres), trees_near(lobby, middles)) > 0.75 * anywhere > 2


def test_streams_are_narrower_than_rivers_and_end_in_water(art):
    context, streams, rivers = art.scene.context, lines_of(art, "streams"), lines_of(art, "rivers")
    assert len(streams) > 10 and rivers
    widest = max(each.width.max() for each in streams)
    assert widest <= WIDEST_STREAM < min(np.median(each.width) for each in rivers) * 0.7
    for stream in streams:
        end, others = (
            stream.points[-1:],
            [each.points for each in streams + rivers if each is not stream],
        )
        assert distance_to(art.plane, end, others + context.coasts) < 8 or context.lies_on(
            Medium.SEA, end
        )


def test_a_pass_is_clear_of_peaks_and_a_cliff_has_flanks(art):
    peaks, lower = (
        feet(art.scene, landforms.peak),
        feet(art.scene, landforms.low_peak, landforms.foothill),
    )
    ranges = [each for each in art.plane.connections if each.kind.has_mountains]
    cliffs = [each.border.line for each in ranges if each.kind == BorderKind.CLIFF]
    assert len(lower) > 5 * len(ranges) > 0
    assert not len(peaks) or distance_to(art.plane, peaks, cliffs).max() < 20  # snow means a cliff
    saddles = [curves.middle(each.border.line) for each in ranges if each.kind == BorderKind.PASS]
    bodies = np.concatenate([peaks, lower]) - (0, 5)
    assert art.plane.torus.distance(np.array(saddles)[:, None], bodies).min() > 5


def test_roads_lead_to_settlements(art):
    roads = [each for each in art.plane.connections if each.kind == BorderKind.ROAD]
    ends = {end.id for each in roads for end in (each.a, each.b)}
    places = feet(art.scene, buildings.town, buildings.village, buildings.cottage)
    settled = set(art.scene.context.at(art.owners, places - (0, 3)).tolist())
    assert len(ends & settled) >= 0.9 * len(ends) > 0  # a cramped province has no room


def test_the_sea_darkens_away_from_the_coast(art):
    context = art.scene.context
    brightness = np.asarray(art.ground.paint(Palette(art.theme)).resize(context.grid)).mean(axis=2)
    offshore = context.land.grid.depth(~context.land.dry)
    bands = [
        (offshore > near) & (offshore < far) for near, far in ((0.03, 0.1), (0.15, 0.25), (0.4, 9))
    ]
    shallows, shelf, open_sea = (brightness[each].mean() for each in bands)
    assert shallows > shelf + 8 > open_sea + 16


def test_a_deep_sea_is_darker_at_its_centre_than_any_other(sample):
    art = artwork(sample, sample.surface)
    ground = art.ground.paint(Palette(art.theme)).resize(art.plane.torus.size).convert("L")

    def centres(terrain):
        return [ground.getpixel((p.x, p.y)) for p in art.plane.provinces if p.terrain == terrain]

    assert max(centres(Terrain.DEEP_SEA)) < min(centres(Terrain.SEA))


def test_a_theme_chooses_its_borders():
    def painted(**choice):
        return pixels(sampler({"base": "flat", **choice}, pitch=96))

    context = artwork(world := sampler("flat", pitch=96), world.surface).scene.context
    on_land, none = context.medium_of_pixels == 0, painted(borders="none")
    bold, faint, land = (
        np.abs(each - none).sum(axis=2)
        for each in (painted(), painted(border_opacity=0.3), painted(borders="land"))
    )
    assert bold[~on_land].any() and not land[~on_land].any()
    assert (land[on_land] == bold[on_land]).all()
    assert 0.2 < faint.sum() / bold.sum() < 0.5


def test_relief_has_no_sprites_but_gates_and_shows_snow_on_cliffs_alone():
    world = sampler("relief", pitch=192)
    plane, painted = world.surface, pixels(world)
    scene = artwork(world, plane).scene
    assert {each.sprite.kind for each in scene.sprites} == {caves.gate}
    for border in (each for each in plane.connections if each.kind.has_mountains):
        line = border.border.line
        x, y = plane.torus.wrap(line[len(line) // 3 : -len(line) // 3] + 4).astype(int).T
        red, _, blue = painted[y, x].mean(axis=0)
        # Snow is nearly neutral in light and shade, and rock is brown.
        assert (blue > 0.84 * red) == (border.kind == BorderKind.CLIFF)
