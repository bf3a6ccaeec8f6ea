"""Tints, labels and furniture, as they are laid out and painted."""

from functools import cache
from itertools import combinations

import numpy as np
import pytest
import shapely
from PIL import Image
from scipy.ndimage import binary_dilation

import mapgen
from mapgen import AtlasOptions
from mapgen.art.atlas.areas import country_colours
from mapgen.art.atlas.layout import lay_out
from mapgen.art.atlas.painter import paint_atlas
from mapgen.art.atlas.room import Room
from mapgen.art.painters.lettering import words_mask
from mapgen.art.painters.raster import artwork
from mapgen.art.scene.sprites.buildings import town, village
from mapgen.model.places import Region, Town
from tests.making import SMALL, made
from tests.places import atlases
from tests.places.atlases import own_atlas

BARE = dict.fromkeys(("labels", "title", "frame", "compass", "key", "scale_bar"), False)


def atlas(wrap="none"):
    """The same world whether or not its wrap is named."""
    return atlases.atlas() if wrap == "none" else atlases.atlas(wrap)


@cache
def art(wrap):
    return artwork(atlas(wrap), atlas(wrap).surface)


def laid_out(wrap="none", width=None, world=None, **options):
    world = world or atlas(wrap)
    return lay_out(world, world.surface, AtlasOptions(**options), width, art(wrap))


def label_of(laid, place):
    return next((each for each in laid.labels if each.place is place), None)


def collisions(laid):
    """Pixels of a label's letters that lie off the page, or on a town, furniture or a label."""
    page, count = laid.page, 0
    pad, zoom = 400, page.zoom
    taken = np.ones((page.size[1] + 2 * pad, page.size[0] + 2 * pad), dtype=bool)
    taken[pad:-pad, pad:-pad] = False
    ys, xs = np.ogrid[-pad : page.size[1] + pad, -pad : page.size[0] + pad]
    drawings = [each for figure in laid.marks + laid.furniture for each in figure.drawings]
    houses = [each for each in laid.scene.sprites if each.sprite.kind in (village, town)]
    towns = [[page.place((each.x, each.y - 4 * each.scale))] for each in houses]
    for points in [[p for mark in each for p in mark.points] for each in drawings] + towns:
        shape = shapely.MultiPoint((np.array(points) - page.corner) * zoom).convex_hull.buffer(1)
        left, top, right, bottom = np.maximum(np.add(shape.bounds, pad).astype(int), 0)
        window = xs[:, left : right + 1], ys[top : bottom + 1]
        taken[top : bottom + 1, left : right + 1] |= shapely.contains_xy(shape, *window)
    for label in laid.labels:
        words = [
            word._replace(x=(word.x - page.box[0]) * zoom, y=(word.y - page.box[1]) * zoom)
            for word in label.words
        ]
        mask, left, top = words_mask(words, label.size * zoom, None, label.style.face)
        ink = np.asarray(mask) > 40
        under = taken[top + pad :, left + pad :][: mask.height, : mask.width]
        count += np.count_nonzero(under & ink)
        under |= ink
    return count


@pytest.mark.parametrize(
    ("wrap", "width", "options"),
    [
        ("none", 1600, {}),
        ("none", 700, {"names": True}),
        ("none", 2400, {"names": True, "view": "physical"}),
        ("none", 1280, {"label_size": 2}),
        ("both", 1280, {"names": True}),
    ],
)
def test_no_label_covers_another_or_a_town_or_leaves_the_page(wrap, width, options):
    laid = laid_out(wrap, width, **options)
    assert len(laid.labels) > 12
    assert collisions(laid) == 0


def test_labels_would_collide_if_they_did_not_look_for_room(monkeypatch):
    monkeypatch.setattr(Room, "take", lambda *_: None)
    assert collisions(laid_out(width=1600, names=True)) > 100


def test_the_great_places_are_named_at_any_size_and_a_poster_names_more():
    plane, small, poster = atlas().surface, laid_out(width=800), laid_out(width=3200)
    largest = max(plane.countries, key=lambda each: len(each.provinces))
    for laid in (small, poster):
        assert label_of(laid, largest) and label_of(laid, largest.capital)
    assert len(poster.labels) > len(small.labels)
    assert {"country", "capital", "town", "river"} <= {each.kind for each in poster.labels}
    assert min(each.size for each in laid_out(width=1600).labels) * 1600 / 1280 >= 10


def test_a_crowded_page_leaves_out_the_least_towns_and_names_every_capital():
    world = own_atlas()
    plane = world.surface
    land = [each for each in plane.provinces if each.terrain.is_land]
    spots = [(each, dx, dy) for each in land for dx, dy in ((0, 0), (20, 15), (-20, 15), (0, -20))]
    plane.towns += [Town(name="Ham", x=p.x + dx, y=p.y + dy, province=p) for p, dx, dy in spots]
    laid = laid_out(world=world, width=1280)
    assert len(laid.marks) < len(plane.towns) / 2
    assert all(label_of(laid, each.capital) for each in plane.countries)
    assert collisions(laid) == 0


def test_each_kind_has_its_style_and_lies_at_its_place():
    laid, plane = laid_out(width=2400), atlas().surface
    for label in laid.labels:
        place, middle = label.place, shapely.Point(label.middle)
        if label.kind == "country":
            assert " ".join(text for text, _ in label.lines) == place.name.upper()
            assert label.tracking > 0 and not label.style.face.italic
            shape = shapely.union_all([shapely.Polygon(plane.polygon(p)) for p in place.provinces])
            assert shape.distance(middle) < plane.pitch
        elif label.kind == "river":
            assert label.style.face.italic
            assert shapely.LineString(place.line).distance(middle) < 2.5 * label.size
        elif label.kind in ("town", "capital"):
            assert (
                shapely.box(*label.box).distance(shapely.Point(place.x, place.y)) < label.size * 1.5
            )
        assert abs(label.turn) <= np.pi / 2
    sizes = {kind: [e.size for e in laid.labels if e.kind == kind] for kind in ("capital", "town")}
    assert max(sizes["capital"]) > max(sizes["town"]) > min(sizes["town"])


def test_a_label_stays_where_a_person_put_it_and_the_rest_make_way():
    world = own_atlas()
    plane = world.surface
    spots = {
        plane.countries[0]: (640, 60),
        plane.towns[-1]: (150, 70),
        plane.rivers[-1]: (900, 700),
    }
    for place, spot in spots.items():
        place.label_at = spot
    laid = laid_out(world=world)
    assert {place: label_of(laid, place).middle for place in spots} == spots
    for place in spots:
        letters = shapely.MultiPoint([word[1:3] for word in label_of(laid, place).words])
        for other in [*laid.labels, *(each for f in laid.furniture for each in f.labels)]:
            if other.place is not place:
                theirs = shapely.MultiPoint([word[1:3] for word in other.words])
                assert letters.distance(theirs) > (label_of(laid, place).size + other.size) / 2


@pytest.mark.parametrize("wrap", ["none", "both"])
def test_tints_cover_each_countrys_land_and_no_water(wrap):
    world, options = atlas(wrap), BARE | {"borders": "none"}
    political, physical = (
        np.asarray(mapgen.paint(world, view=view, **options), int)
        for view in ("political", "physical")
    )
    tinted, context = (political != physical).any(axis=2), art(wrap).scene.context
    members = [each.id for country in world.surface.countries for each in country.provinces]
    dry = context.land.shore.dry
    # The rest lies under rivers, roads and the ink of the coast.
    assert tinted[dry & np.isin(context.owners, members)].mean() > 0.85
    assert not tinted[~binary_dilation(dry, iterations=3)].any()


def test_neighbours_differ_in_colour_and_a_given_colour_is_kept():
    plane = own_atlas().surface
    for country in plane.countries:
        country.colour = None
    plane.countries[1].colour = "#ecb733"
    colours = country_colours(plane)
    assert colours[plane.countries[1]] == "#ecb733"
    for one, other in combinations(plane.countries, 2):
        if {n for p in one.provinces for n in plane.neighbours(p)} & set(other.provinces):
            channels = [list(bytes.fromhex(colours[each][1:])) for each in (one, other)]
            assert np.linalg.norm(np.subtract(*channels)) > 40


def test_a_plugins_region_is_tinted_and_named_on_a_games_map_without_a_frame():
    world = own_atlas()
    world.game, plane = "dom6", world.surface
    sea = [each for each in plane.provinces if each.terrain.is_water][:12]
    plane.regions[:] = [Region(kind="storm", name="Maelstrom", provinces=sea, colour="#ff00ff")]
    laid = laid_out(world=world)
    assert [area.edge for area in laid.areas] == ["#ff00ff"]
    assert label_of(laid, plane.regions[0]).kind == "storm" and not laid.furniture


def test_the_painting_is_bare_unless_a_view_is_asked_for_and_so_is_a_games():
    world, game = atlas(), made(**SMALL)
    assert mapgen.paint(world) == art("none").paint(winter=False)
    assert mapgen.paint(world, view="auto").size == world.surface.torus.size
    assert mapgen.paint(game, view="auto") == artwork(game, game.surface).paint(winter=False)


def test_the_scale_bar_is_true_and_the_furniture_hides_no_town():
    laid = laid_out(distance=640, unit="leagues", title="The Known World")
    panel, compass, _ = laid.furniture
    texts = {label.text: label.middle[0] for label in panel.labels}
    assert "leagues" in texts and "THE KNOWN WORLD" in texts
    longest = max((each for each in texts if each.isdigit()), key=int)
    assert texts[longest] - texts["0"] == pytest.approx(int(longest) * 1280 / 640)
    towns = shapely.MultiPoint([(each.x, each.y) for each in atlas().surface.towns])
    for figure in (panel, compass):
        hull = shapely.MultiPoint([p for m in figure.drawings[0] for p in m.points]).convex_hull
        assert not hull.intersects(towns)


@pytest.mark.parametrize("wrap", ["none", "both"])
def test_a_crop_is_that_part_of_the_painting(wrap):
    world = atlas(wrap)
    plane, whole = world.surface, np.asarray(art(wrap).paint(winter=False))
    pages = {each: laid_out(wrap, region=each.name, view="plain").page for each in plane.countries}
    country = max(pages, key=lambda each: pages[each].box[2] + pages[each].box[3])
    left, top, right, bottom = pages[country].box
    assert (right > 1280 or bottom > 800) == (wrap == "both")
    assert all(pages[country].shows(each.centre) for each in country.provinces)
    part = np.roll(whole, (-top, -left), (0, 1))[: bottom - top, : right - left]
    crop = mapgen.paint(world, region=country.name.upper(), width=2 * (right - left))
    difference = np.asarray(crop.reduce(8), int) - Image.fromarray(part).reduce(4)
    assert np.abs(difference).mean() < 3
    laid = laid_out(wrap, region=country.name)
    assert label_of(laid, country) and collisions(laid) == 0
    assert laid.furniture[0].labels[0].text == country.name.upper()


def test_an_unknown_region_or_option_is_refused_with_a_suggestion():
    name = atlas().surface.countries[0].name
    with pytest.raises(mapgen.InputError, match=f"no region named.*Did you mean '{name}'"):
        mapgen.paint(atlas(), region=name + "x")
    with pytest.raises(mapgen.InputError, match="It has no regions"):
        mapgen.paint(made(**SMALL), region="Ulm")
    with pytest.raises(mapgen.InputError, match="Did you mean 'compass'"):
        mapgen.paint(atlas(), compas=False)


@pytest.mark.parametrize("name", ["\u200b", "W" * 200, "x y z " * 9, "بحر العرب"])
def test_any_name_can_be_painted_at_any_width(name):
    world = own_atlas()
    world.title = name
    for index, place in enumerate(world.surface.places):
        place.name, place.label_at = name, (600, 400) if index % 19 == 0 else None
    for width in (16, 500):
        assert paint_atlas(laid_out(world=world, width=width, view="physical")).width == width


def test_a_pillow_that_cannot_join_letters_is_a_warning(monkeypatch):
    world = own_atlas()
    world.surface.countries[0].name = "بحر العرب"
    monkeypatch.setattr("PIL.features.check", lambda _: False)
    laid_out(world=world)
    assert any("lacks Raqm" in each for each in world.warnings)
