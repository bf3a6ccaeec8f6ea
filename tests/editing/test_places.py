"""Edits of countries, towns and labels, and what the list of changes says of them."""

import pytest

from mapgen.art.painters.retouching import Appearance
from mapgen.editing.applying import apply_edit
from mapgen.editing.changes import changes_between
from mapgen.editing.edits import parse_edit
from mapgen.editing.refusals import Refusal
from mapgen.model.place_faults import place_faults
from tests.places.atlases import atlas


def key(place):
    return {"index": atlas().surface.places.index(place), "name": place.name}


def edited(**change):
    """The new surface, and the changes that were not asked for."""
    edit = parse_edit(change)
    world = apply_edit(atlas(), edit).world
    assert not list(place_faults(world.surface))
    return world.surface, [each.text for each in changes_between(atlas(), world, edit.asks_for)]


@pytest.mark.parametrize("kind", ["regions", "towns", "rivers", "roads", "lanes"])
def test_a_new_name_changes_nothing_else(kind):
    place = getattr(atlas().surface, kind)[0]
    plane, changes = edited(edit="place_name", place=key(place), name=" 北  Rome ")
    renamed = getattr(plane, kind)[0]
    assert (renamed.name, renamed.pinned, changes) == ("北 Rome", True, [])


def test_a_country_that_is_brushed_over_loses_its_capital_or_goes():
    first, second, *_ = atlas().surface.countries
    capital = second.capital
    plane, (change,) = edited(edit="country", country=key(first), provinces=[capital.province.id])
    assert capital.province.id in [each.id for each in plane.countries[0].provinces]
    assert change.startswith(second.name)
    assert change.endswith(f"in place of {capital.name}")
    whole = [each.id for each in second.provinces]
    _, changes = edited(edit="country", country=key(first), provinces=whole)
    assert changes == [f"{second.name}, a country, is gone"]


def test_a_drowned_town_is_listed_with_its_roads():
    road = atlas().surface.roads[0]
    plane, changes = edited(edit="terrain", province=road.a.province.id, terrain="sea")
    assert road.a.name not in [each.name for each in plane.towns]
    assert f"{road.a.name}, a town, is gone" in changes
    assert f"the road from {road.a.name} to {road.b.name} is gone" in changes


def test_a_moved_town_takes_its_roads_along_and_is_painted_anew():
    road = atlas().surface.roads[0]
    x, y = road.line[len(road.line) // 3].astype(int).tolist()
    plane, changes = edited(edit="town", place=key(road.a), x=x, y=y)
    ends = [each.line[end].tolist() for each in plane.roads for end in (0, -1)]
    assert [x, y] in ends
    assert [road.a.x, road.a.y] not in ends
    assert any("road" in each and road.a.name in each for each in changes)
    assert Appearance.of(atlas(), plane).looks != Appearance.of(atlas(), atlas().surface).looks


def test_what_cannot_be_done_to_a_place_is_refused():
    plane = atlas().surface
    town, sea = key(plane.towns[0]), next(p for p in plane.provinces if p.terrain.is_water)
    for change, words in (
        ({"edit": "town", "place": town, "x": sea.x, "y": sea.y}, "must lie on the land"),
        ({"edit": "label", "place": town, "x": -5, "shown_at": (9, 9)}, "outside the map"),
        ({"edit": "place_name", "place": town | {"name": "Gone"}, "name": "A"}, "no longer has"),
        ({"edit": "country", "country": town, "provinces": [0]}, "is no region"),
        ({"edit": "country", "country": None, "provinces": [sea.id]}, "Only land"),
    ):
        with pytest.raises(Refusal, match=words):
            edited(**change)
